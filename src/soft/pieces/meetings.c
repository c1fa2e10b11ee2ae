// Which pieces touch what, and where. Points are kept for as long as the two hardly move.
#include "soft/pieces/obstacles.h"
#include "soft/pieces/stamps.h"
#include "soft/pieces/touch_parts.h"

// The cosine between two normals below which forces are not handed on.
#define SAME_SIDE 0.9F

// Its faces may meet at any small angle, so that a slight turn brings other corners down.
static bool is_rough(const sup_mover *mover) {
    return !mover->body->pieces->hull.is_box;
}

// Whether its points serve for the place and the shapes in `now`, and for so much travel.
static bool is_fresh(const sup_touch_memory *was, const sup_touch_memory *now, float radius,
                     float travel, bool are_rough) {
    if (!was || !now->stamp || was->stamp != now->stamp)
        return false;
    sup_quat turn = quat_multiply(now->rotation, quat_conjugate(was->rotation));
    float drift =
        v3_distance(was->place, now->place) + 2 * radius * v3_length(v3(turn.x, turn.y, turn.z));
    return drift <= (are_rough ? SUP_SLOP : SUP_MAX_DRIFT) * radius &&
           drift + travel <= was->margin;
}

static float margin_for(float radius, float travel) {
    return 1.25F * travel + SUP_MAX_DRIFT * radius;
}

// The patch is in the other's frame.
static void take_points(sup_touch_memory *memory, const sup_patch *patch) {
    memory->normal = patch->normal;
    memory->count = patch->count;
    memory->gap = patch_gap(patch);
    for (uint32_t i = 0; i < patch->count; i++) {
        memory->anchors[i] =
            quat_rotate(quat_conjugate(memory->rotation), v3_sub(patch->on_hull[i], memory->place));
        memory->heights[i] = v3_dot(patch->on_hull[i], patch->normal) - patch->gaps[i];
    }
}

// A rough hull shows one small face at a time, and would rock from one to the next. So its old
// points stay, for as long as they still face the other shape: a hull, or else an obstacle.
static void keep_footing(const sup_touch_memory *was, const sup_touch_memory *now,
                         const sup_convex *own, const sup_convex *hull,
                         const sup_obstacle *obstacle, sup_patch *patch) {
    float lift = own->radius + 0.02F * own->hull->reach, loads[SUP_PATCH_ROOM] = {0};
    for (uint32_t j = 0; j < was->count; j++) {
        sup_vec3 point = v3_add(now->place, quat_rotate(now->rotation, was->anchors[j]));
        uint32_t i = 0;
        while (i < patch->count &&
               v3_distance(patch->on_hull[i], point) > SUP_MAX_DRIFT * own->hull->reach)
            i++;
        loads[i] += v3_length(was->forces[j]);
        if (i < patch->count)
            continue;
        sup_vec3 above = v3_add_scaled(point, patch->normal, lift), normal;
        float gap = hull ? sup_convex_distance(hull, above, &normal)
                         : sup_collider_distance(obstacle->collider, &obstacle->at,
                                                 obstacle->origin, above, &normal);
        if (gap - lift > now->margin || v3_dot(normal, patch->normal) < 0.999F) {
            loads[i] = 0;
            continue;
        }
        patch->on_hull[i] = point;
        patch->gaps[i] = gap - lift;
        patch->carried[patch->count++] = hull ? v3(0, 0, 0) : obstacle_carry(obstacle, point);
    }
    sup_patch_keep_loaded(patch, loads);
}

// Each old point gives its force to the nearest new one.
static void hand_on(const sup_touch_memory *was, sup_touch_memory *now) {
    for (uint32_t j = 0; j < was->count; j++) {
        uint32_t nearest = 0;
        float least = INFINITY;
        for (uint32_t i = 0; i < now->count; i++) {
            sup_vec3 apart = v3_sub(now->anchors[i], was->anchors[j]);
            nearest = v3_dot(apart, apart) < least ? i : nearest;
            least = min_f(v3_dot(apart, apart), least);
        }
        now->forces[nearest] = v3_add(now->forces[nearest], was->forces[j]);
    }
}

// Pieces that start nearer than their thickness keep what room they have, and take the rest as
// they part. Linked clones may even start in each other: their links would pull them back.
static float closeness(const sup_mover *a, const sup_mover *b, const sup_touch_memory *was,
                       float gap, float thickness) {
    const sup_live_body *body = a->body;
    if (was)
        return clamp_f(2 * SUP_SLOP * mover_radius(a) - gap, 0, was->closer);
    bool may_overlap =
        body == b->body && body->demands.mean_stiffness > 0 && touches_of(a)->is_starting;
    return clamp_f(-gap, 0, may_overlap ? INFINITY : thickness);
}

static void meet_pieces(sup_mover *a, sup_mover *b) {
    const sup_live_body *own = a->body, *other = b->body;
    float thickness = max_f(piece_thickness(own), piece_thickness(other)), radius = mover_radius(a);
    float travel = v3_distance(a->travel, b->travel) + a->spare + b->spare;
    sup_quat back = quat_conjugate(mover_rotation(b));
    sup_touch_memory now = {
        other->serial,
        a->piece,
        b->piece,
        stamp_number(hash_word(own->pieces->stamp, ~other->pieces->stamp), thickness),
        .margin = margin_for(radius, travel),
        .place = quat_rotate(back, movers_span(b, a)),
        .rotation = quat_multiply(back, mover_rotation(a))};
    const sup_touch_memory *was = sup_touch_former(a, &now, NULL);
    bool is_kept = is_fresh(was, &now, radius, travel, is_rough(a) || is_rough(b));
    if (!is_kept) {
        float half = thickness / 2;
        sup_convex of_a = {&own->pieces->hull, now.place, now.rotation, half, half};
        sup_convex of_b = {&other->pieces->hull, {0, 0, 0}, {0, 0, 0, 1}, half, half};
        sup_manifold met;
        if (!sup_convex_touch(&of_a, &of_b, now.margin, &met))
            return;
        sup_patch patch;
        sup_patch_of(&met, &patch);
        if (was && was->stamp == now.stamp && (is_rough(a) || is_rough(b)))
            keep_footing(was, &now, &of_a, &of_b, NULL, &patch);
        take_points(&now, &patch);
        now.closer = closeness(a, b, was, now.gap, thickness);
        if (was && v3_dot(was->normal, now.normal) > SAME_SIDE)
            hand_on(was, &now);
    }
    sup_touch *touch = sup_touch_keep(a, is_kept ? was : &now);
    if (touch)
        touch->b = b;
}

static void meet_pair(sup_mover *a, sup_mover *b) {
    if ((a->inverse_mass == 0 && b->inverse_mass == 0) || !bodies_collide(a->body, b->body))
        return;
    bool is_smaller = a->body == b->body                   ? a->piece < b->piece
                      : mover_radius(a) == mover_radius(b) ? a->body->serial < b->body->serial
                                                           : mover_radius(a) < mover_radius(b);
    meet_pieces(is_smaller ? a : b, is_smaller ? b : a);
}

// An old touch goes to the new one whose normal is most like its own.
static void hand_on_patches(const sup_mover *mover, sup_touch_memory *now, uint32_t count) {
    for (const sup_touch_memory *was = NULL; (was = sup_touch_former(mover, now, was));) {
        sup_touch_memory *heir = now;
        for (uint32_t p = 1; p < count; p++)
            if (v3_dot(now[p].normal, was->normal) > v3_dot(heir->normal, was->normal))
                heir = &now[p];
        if (v3_dot(heir->normal, was->normal) > SAME_SIDE)
            hand_on(was, heir);
    }
}

static void meet_collider(sup_mover *mover, sup_near_collider *near, const sup_obstacle *obstacle,
                          uint64_t stamp) {
    const sup_live_body *body = mover->body;
    float radius = mover_radius(mover), travel = v3_length(mover->travel) + mover->spare;
    sup_touch_memory like = {near->collider->serial,
                             mover->piece,
                             SUP_NONE,
                             stamp,
                             .margin = margin_for(radius, mover->spare),
                             .place = mover->position,
                             .rotation = mover_rotation(mover)};
    const sup_touch_memory *was = sup_touch_former(mover, &like, NULL);
    if (is_fresh(was, &like, radius, travel, is_rough(mover))) {
        for (sup_touch *touch; was; was = sup_touch_former(mover, &like, was))
            if ((touch = sup_touch_keep(mover, was)))
                touch->near = near;
        return;
    }
    sup_patches found;
    sup_passage passage = {piece_convex(body, like.place, like.rotation), mover->travel,
                           like.margin};
    sup_obstacle_meet(obstacle, &passage, &found);
    sup_touch_memory now[SUP_MAX_PATCHES];
    for (uint32_t p = 0; p < found.count; p++) {
        now[p] = like;
        bool may_keep = is_rough(mover) && !near->collider->deformation;
        for (const sup_touch_memory *old = was; old && may_keep;
             old = sup_touch_former(mover, &like, old))
            if (old->stamp == stamp && v3_dot(old->normal, found.each[p].normal) > 0.999F)
                keep_footing(old, &like, &passage.hull, NULL, obstacle, &found.each[p]);
        take_points(&now[p], &found.each[p]);
    }
    if (found.count > 0)
        hand_on_patches(mover, now, found.count);
    for (uint32_t p = 0; p < found.count; p++) {
        sup_touch *touch = sup_touch_keep(mover, &now[p]);
        for (uint32_t i = 0; touch && i < now[p].count; i++) {
            touch->near = near;
            touch->points[i].carried = found.each[p].carried[i];
        }
    }
}

static void meet_colliders(sup_live_body *body) {
    double substep = body->pieces->touches.substep, substeps = body->plan.substeps;
    for (uint32_t c = 0; c < body->near.count; c++) {
        sup_near_collider *near = &body->near.each[c];
        sup_obstacle obstacle =
            sup_obstacle_at(near->collider, body->state->origin, substep / substeps, 1 / substeps);
        uint64_t stamp = sup_obstacle_stamp(&obstacle);
        stamp =
            stamp ? stamp_number(hash_word(stamp, body->pieces->stamp), piece_thickness(body)) : 0;
        body->pieces->touches.meets_moving |= !stamp;
        EACH_MOVER (mover, body) {
            float reach = mover_radius(mover) + piece_thickness(body) +
                          margin_for(mover_radius(mover), v3_length(mover->travel) + mover->spare);
            if (mover->inverse_mass > 0 &&
                sup_collider_may_reach(near->collider,
                                       dv3_offset(body->state->origin, mover->position), reach))
                meet_collider(mover, near, &obstacle, stamp);
        }
    }
}

static void bound(sup_mover *mover, sup_vec3 offset) {
    sup_convex hull =
        piece_convex(mover->body, v3_add(mover->position, offset), mover_rotation(mover));
    sup_convex_bounds(&hull, &mover->low, &mover->high);
    mover->low = v3_sub(v3_add(mover->low, v3_min(mover->travel, v3_all(0))), v3_all(mover->spare));
    mover->high =
        v3_add(v3_add(mover->high, v3_max(mover->travel, v3_all(0))), v3_all(mover->spare));
}

void sup_touches_list(sup_live_body *first) {
    uint32_t sociable = 0;
    EACH_WITH_PIECES (body, first) {
        sup_touches_set_aside(body);
        body->pieces->touches.meets_moving = false;
        meet_colliders(body);
        sociable += body->def.body_collision;
    }
    sup_mover *list = NULL;
    EACH_WITH_PIECES (body, first) {
        if (!body->def.self_collision && (!body->def.body_collision || sociable < 2))
            continue;
        EACH_MOVER (mover, body) {
            bound(mover, dv3_relative(body->state->origin, first->state->origin));
            mover->next_in_node = list;
            list = mover;
        }
    }
    sup_movers_pair(list, meet_pair);
}
