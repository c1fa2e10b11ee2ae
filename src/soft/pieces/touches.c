#include "soft/holds.h"

// Of a piece's radius: how far it may move against a collider before their points are found anew.
#define MAX_DRIFT 0.02F

#define SLOP 1e-3F        // of its radius: overlap that is left alone
#define EASING_SHARE 0.3F // of the rest, undone in each substep

enum { ITERATIONS = 2 };

// m/s that no point of it passes.
static float speed_of(const sup_live_body *body, uint32_t v) {
    return v3_length(xyz(body->velocity[v])) +
           v3_length(sup_piece_spin(body, v)) * body->pieces->radius;
}

static void find_all(sup_live_body *body) {
    const sup_surroundings *world = body->step.world;
    sup_touches *all = &body->pieces->touches;
    const sup_touch_memory *old = all->memory, *old_end = old + body->state->touch_count;
    float reach =
        1.5F * body->pieces->radius + body_thickness(body) + world->step * body->step.speed;
    all->count = 0;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_dvec3 center = dv3_offset(body->state->origin, xyz(body->position[v]));
        while (old < old_end && old->piece < v)
            old++;
        for (uint32_t c = 0; c < world->collider_count && body->move[v].w > 0; c++) {
            const sup_live_collider *collider = world->colliders[c];
            if (all->count == touches_room(body->asset) ||
                !sup_collider_may_reach(collider, center, reach))
                continue;
            sup_touch *touch = &all->each[all->count++];
            *touch = (sup_touch){{collider->serial, v, .count = 0}, collider, .drift = INFINITY};
            for (const sup_touch_memory *was = old; was < old_end && was->piece == v; was++)
                if (was->other == collider->serial)
                    touch->memory = *was;
        }
    }
}

// A point takes over the force of the old one nearest to it.
static void take_points(const sup_live_body *body, sup_touch *touch, const sup_convex *hull,
                        const sup_manifold *met) {
    sup_touch_memory old = touch->memory;
    touch->axes[0] = met->normal;
    touch->axes[1] = v3_across(met->normal);
    touch->axes[2] = v3_cross(touch->axes[0], touch->axes[1]);
    for (uint32_t i = 0; i < met->count; i++) {
        sup_vec3 anchor =
            quat_rotate(quat_conjugate(hull->rotation), v3_sub(met->on_a[i], hull->position));
        touch->memory.anchors[i] = anchor;
        touch->memory.forces[i] = v3(0, 0, 0);
        touch->points[i].other = met->on_b[i];
    }
    for (uint32_t j = 0; j < old.count; j++) {
        uint32_t nearest = SUP_NONE;
        float least = body->pieces->radius / 4;
        for (uint32_t i = 0; i < met->count; i++) {
            float distance = v3_distance(touch->memory.anchors[i], old.anchors[j]);
            nearest = distance < least ? i : nearest;
            least = min_f(distance, least);
        }
        if (nearest != SUP_NONE)
            touch->memory.forces[nearest] = v3_add(touch->memory.forces[nearest], old.forces[j]);
    }
    touch->memory.count = met->count;
}

static sup_hold hold_at(sup_live_body *body, const sup_touch *touch, uint32_t point) {
    return (sup_hold){body, touch->memory.piece, touch->points[point].arm};
}

static void prepare(sup_live_body *body, sup_touch *touch, uint32_t substep) {
    const sup_live_collider *collider = touch->collider;
    uint32_t v = touch->memory.piece;
    float h = body->plan.substep, share = 1 / (float)body->plan.substeps,
          radius = body->pieces->radius;
    sup_convex hull = piece_convex(body, v3_add(xyz(body->position[v]), xyz(body->move[v])),
                                   body->pieces->each[v].rotation);
    sup_placement at = sup_collider_between(collider, substep * (double)share);
    sup_vec3 pivot = dv3_relative(at.center, body->state->origin);
    sup_vec3 slide = v3_scale(dv3_relative(collider->after.center, collider->before.center), share);
    sup_vec3 turn = v3_scale(sup_collider_turn(collider), share);
    float travel = h * (speed_of(body, v) + h * body->plan.gravity) + v3_length(slide) +
                   v3_length(turn) * (v3_distance(hull.position, pivot) + radius);
    if (touch->drift > MAX_DRIFT * radius) {
        sup_manifold met;
        if (sup_collider_touch(collider, &at, body->state->origin, &hull,
                               2 * (travel + MAX_DRIFT * radius), &met))
            take_points(body, touch, &hull, &met);
        else
            touch->memory.count = 0;
        touch->drift = 0;
    }
    touch->drift += travel;
    for (uint32_t i = 0; i < touch->memory.count; i++) {
        sup_touch_point *point = &touch->points[i];
        point->arm = quat_rotate(hull.rotation, touch->memory.anchors[i]);
        point->gap =
            v3_dot(v3_sub(v3_add(hull.position, point->arm), point->other), touch->axes[0]);
        point->carried = v3_add(slide, v3_cross(turn, v3_sub(point->other, pivot)));
        point->other = v3_add(point->other, point->carried);
        sup_hold hold = hold_at(body, touch, i);
        for (int k = 0; k < 3; k++) {
            point->masses[k] = 1 / v3_dot(hold_response(&hold, touch->axes[k]), touch->axes[k]);
            point->impulses[k] = v3_dot(touch->memory.forces[i], touch->axes[k]) * h * h;
        }
        point->impulses[0] = max_f(point->impulses[0], 0);
    }
}

static void prepare_all(sup_live_body *body, uint32_t substep) {
    for (uint32_t t = 0; t < body->pieces->touches.count; t++)
        prepare(body, &body->pieces->touches.each[t], substep);
}

static sup_vec3 slide_at(const sup_hold *hold, const sup_touch_point *point) {
    return v3_sub(hold_travel(hold), point->carried);
}

static sup_vec3 impulse_at(const sup_touch *touch, const sup_touch_point *point) {
    return v3_combine(touch->axes, v3_load(point->impulses));
}

// Pushes for the point to travel at least this far along the normal.
static void push_out(const sup_hold *hold, const sup_touch *touch, sup_touch_point *point,
                     float least, float *total, sup_push what) {
    float before = *total, lack = least - v3_dot(slide_at(hold, point), touch->axes[0]);
    *total = max_f(before + lack * point->masses[0], 0);
    hold_push(hold, v3_scale(touch->axes[0], *total - before), what);
}

static void rub(const sup_hold *hold, const sup_touch *touch, sup_touch_point *point,
                float friction) {
    sup_vec3 slide = slide_at(hold, point);
    // One mass for both tangents keeps sliding friction straight against the slide.
    float mass = min_f(point->masses[1], point->masses[2]);
    float u = point->impulses[1] - mass * v3_dot(slide, touch->axes[1]);
    float v = point->impulses[2] - mass * v3_dot(slide, touch->axes[2]);
    float most = friction * point->impulses[0], length = sqrtf(u * u + v * v);
    float share = length > most ? most / length : 1;
    sup_vec3 change = v3(0, u * share - point->impulses[1], v * share - point->impulses[2]);
    point->impulses[1] = u * share;
    point->impulses[2] = v * share;
    hold_push(hold, v3_combine(touch->axes, change), SUP_PUSH_BOTH);
}

static void solve(sup_live_body *body, sup_touch *touch) {
    float friction = sqrtf(body->def.friction * touch->collider->def.friction);
    for (uint32_t i = 0; i < touch->memory.count; i++) {
        sup_touch_point *point = &touch->points[i];
        sup_hold hold = hold_at(body, touch, i);
        push_out(&hold, touch, point, -max_f(point->gap, 0), &point->impulses[0], SUP_PUSH_BOTH);
    }
    for (uint32_t i = 0; i < touch->memory.count; i++) {
        sup_hold hold = hold_at(body, touch, i);
        rub(&hold, touch, &touch->points[i], friction);
    }
}

// Old overlap is undone without giving any speed.
static void ease(sup_live_body *body, sup_touch *touch) {
    const sup_piece_motion *motion = &body->pieces->motions[touch->memory.piece];
    for (uint32_t i = 0; i < touch->memory.count; i++) {
        const sup_touch_point *point = &touch->points[i];
        sup_hold hold = hold_at(body, touch, i);
        float overlap = -point->gap - SLOP * body->pieces->radius;
        sup_vec3 eased = v3_add(motion->unfelt_move, v3_cross(motion->unfelt_turn, hold.arm));
        float lack = min_f(EASING_SHARE * overlap, SUP_EASING_SPEED * body->plan.substep) -
                     v3_dot(eased, touch->axes[0]);
        if (overlap > 0 && lack > 0)
            hold_push(&hold, v3_scale(touch->axes[0], lack * point->masses[0]), SUP_PUSH_PLACE);
    }
}

// A point that was stopped leaves at its share of the speed that it came with.
static void bounce(sup_live_body *body, sup_touch *touch) {
    float restitution = max_f(body->def.restitution, touch->collider->def.restitution), totals[4];
    for (int round = 0; round < 8 && restitution > 0; round++) {
        for (uint32_t i = 0; i < touch->memory.count; i++) {
            sup_touch_point *point = &touch->points[i];
            sup_hold hold = hold_at(body, touch, i);
            totals[i] = round ? totals[i] : point->impulses[0];
            if (point->approach > SUP_MIN_BOUNCE_SPEED * body->plan.substep &&
                point->approach > point->gap)
                push_out(&hold, touch, point, restitution * point->approach, &totals[i],
                         SUP_PUSH_VELOCITY);
        }
    }
}

static void solve_all(sup_live_body *body) {
    sup_touch *begin = body->pieces->touches.each, *end = begin + body->pieces->touches.count;
    float h = body->plan.substep;
    for (sup_touch *touch = begin; touch < end; touch++) {
        for (uint32_t i = 0; i < touch->memory.count; i++) {
            sup_hold hold = hold_at(body, touch, i);
            touch->points[i].approach = -v3_dot(slide_at(&hold, &touch->points[i]), touch->axes[0]);
        }
    }
    for (sup_touch *touch = begin; touch < end; touch++) {
        for (uint32_t i = 0; i < touch->memory.count; i++) {
            sup_hold hold = hold_at(body, touch, i);
            hold_push(&hold, impulse_at(touch, &touch->points[i]), SUP_PUSH_BOTH);
        }
    }
    for (int iteration = 0; iteration < ITERATIONS; iteration++)
        for (sup_touch *touch = begin; touch < end; touch++)
            solve(body, touch);
    for (sup_touch *touch = begin; touch < end; touch++)
        ease(body, touch);
    for (sup_touch *touch = begin; touch < end; touch++) {
        bounce(body, touch);
        // The blow of an impact is no guess at the force that follows it.
        for (uint32_t i = 0; i < touch->memory.count; i++) {
            bool is_blow = touch->points[i].approach >
                           SUP_MIN_BOUNCE_SPEED * h + 2 * body->plan.gravity * h * h;
            touch->memory.forces[i] =
                v3_scale(impulse_at(touch, &touch->points[i]), is_blow ? 0 : 1 / (h * h));
        }
    }
}

static void remember_all(sup_live_body *body) {
    const sup_touches *all = &body->pieces->touches;
    body->state->touch_count = 0;
    for (uint32_t t = 0; t < all->count; t++)
        if (all->each[t].memory.count > 0)
            all->memory[body->state->touch_count++] = all->each[t].memory;
}

void sup_touches_turn(sup_live_body *body, sup_quat turn) {
    for (uint32_t i = 0; i < 4 * body->state->touch_count; i++) {
        sup_vec3 *force = &body->pieces->touches.memory[i / 4].forces[i % 4];
        *force = quat_rotate(turn, *force);
    }
}

void sup_touches_find(sup_live_body *first) {
    for (sup_live_body *body = first; body; body = body->island.next)
        if (body->pieces)
            find_all(body);
}

void sup_touches_prepare(sup_live_body *first, uint32_t substep) {
    for (sup_live_body *body = first; body; body = body->island.next)
        if (body->pieces)
            prepare_all(body, substep);
}

void sup_touches_solve(sup_live_body *first) {
    for (sup_live_body *body = first; body; body = body->island.next)
        if (body->pieces)
            solve_all(body);
}

void sup_touches_remember(sup_live_body *first) {
    for (sup_live_body *body = first; body; body = body->island.next)
        if (body->pieces)
            remember_all(body);
}
