// Solves a group of touching pieces by Gauss-Seidel sweeps, which conjugate gradients speed up
// (Silcowitz-Hansen and others 2010): a light piece under a heavy one needs the square root of the
// sweeps that it would without them.
#include "soft/holds.h"
#include "soft/pieces/touch_parts.h"

#define EASING_SHARE 0.3F // of the overlap, undone in each substep

// m/s for a piece of 1 m, and with the square root of its size: sweeps stop at changes below it.
#define TOLERANCE 2e-3F

#define EACH_IN_GROUP(item, type, first) for (type *item = (first); item; item = item->next)
#define EACH_POINT(point, touch)                                                                   \
    for (sup_touch_point *point = (touch)->points; point < (touch)->points + (touch)->count;       \
         point++)

typedef struct group {
    sup_mover *movers;
    sup_touch *touches;
    float substep;   // s
    float tolerance; // m
    uint32_t most_sweeps;
} group;

typedef struct motion {
    sup_vec3 press, shear;
} motion;

// The travel at the first point and the turn, in the world's axes, as the touch splits them.
static inline motion split(const sup_touch *touch, sup_vec3 travel, sup_vec3 turn) {
    const sup_vec3 *axes = touch->axes;
    return (motion){{v3_dot(travel, axes[0]), v3_dot(turn, axes[1]), v3_dot(turn, axes[2])},
                    {v3_dot(travel, axes[1]), v3_dot(travel, axes[2]), v3_dot(turn, axes[0])}};
}

// Of a against b, by two fields of a mover.
#define MOTION_OF(touch, travel, turn)                                                             \
    motion_between(touch, (touch)->a->travel, (touch)->a->turn,                                    \
                   (touch)->b ? (touch)->b->travel : v3(0, 0, 0),                                  \
                   (touch)->b ? (touch)->b->turn : v3(0, 0, 0))

static inline motion motion_between(const sup_touch *touch, sup_vec3 travel_a, sup_vec3 turn_a,
                                    sup_vec3 travel_b, sup_vec3 turn_b) {
    return split(touch,
                 v3_sub(v3_add(travel_a, v3_cross(turn_a, touch->arms[0])),
                        v3_add(travel_b, v3_cross(turn_b, touch->arms[1]))),
                 v3_sub(turn_a, turn_b));
}

static inline float press_at(const sup_touch_point *point, sup_vec3 press) {
    return press.x + point->y * press.y - point->x * press.z;
}

static inline sup_vec3 travel_at(const sup_touch_point *point, motion m) {
    return v3(press_at(point, m.press), m.shear.x - point->y * m.shear.z,
              m.shear.y + point->x * m.shear.z);
}

// Adds an impulse at a point to a sum of them, which is split as a motion is.
static inline void add_impulse(motion *sum, const sup_touch_point *point, sup_vec3 impulse) {
    sum->press = v3_add_scaled(sum->press, v3(1, point->y, -point->x), impulse.x);
    sum->shear =
        v3_add(sum->shear, v3(impulse.y, impulse.z, point->x * impulse.z - point->y * impulse.y));
}

static inline sup_shove shove_plus(sup_shove a, sup_shove b, float times) {
    return (sup_shove){v3_add_scaled(a.move, b.move, times), v3_add_scaled(a.turn, b.turn, times),
                       v3_add_scaled(a.moment, b.moment, times)};
}

static inline void shove(sup_mover *mover, sup_vec3 arm, sup_vec3 impulse, sup_vec3 couple,
                         float sign) {
    float share = sign * mover->inverse_mass;
    sup_vec3 moment = v3_scale(v3_add(v3_cross(arm, impulse), couple), share);
    mover->shove.move = v3_add_scaled(mover->shove.move, impulse, share);
    mover->shove.turn = v3_add(mover->shove.turn, v3_combine(mover->inverse_inertia, moment));
    mover->shove.moment = v3_add(mover->shove.moment, moment);
}

static inline void apply(const sup_touch *touch, motion sum) {
    sup_vec3 impulse = v3_combine(touch->axes, v3(sum.press.x, sum.shear.x, sum.shear.y));
    sup_vec3 couple = v3_combine(touch->axes, v3(sum.shear.z, sum.press.y, sum.press.z));
    shove(touch->a, touch->arms[0], impulse, couple, 1);
    if (touch->b)
        shove(touch->b, touch->arms[1], impulse, couple, -1);
}

// Adds a mover's share of the motion that each part of an impulse gives: press first, then shear.
static void add_responses(const sup_touch *touch, const sup_mover *mover, sup_vec3 arm,
                          motion responses[6]) {
    static const struct {
        int axis;
        bool is_couple;
    } parts[6] = {{0, false}, {1, true}, {2, true}, {1, false}, {2, false}, {0, true}};
    for (int k = 0; k < 6; k++) {
        sup_vec3 unit = v3_scale(touch->axes[parts[k].axis], mover->inverse_mass);
        sup_vec3 turn =
            v3_combine(mover->inverse_inertia, parts[k].is_couple ? unit : v3_cross(arm, unit));
        sup_vec3 travel = v3_cross(turn, arm);
        motion own = split(touch, parts[k].is_couple ? travel : v3_add(travel, unit), turn);
        responses[k].press = v3_add(responses[k].press, own.press);
        responses[k].shear = v3_add(responses[k].shear, own.shear);
    }
}

static void weigh(sup_touch *touch) {
    motion to[6] = {0};
    add_responses(touch, touch->a, touch->arms[0], to);
    if (touch->b)
        add_responses(touch, touch->b, touch->arms[1], to);
    for (int k = 0; k < 3; k++)
        touch->coupling[k] = to[k].shear;
    EACH_POINT (point, touch) {
        sup_vec3 *r = point->responses;
        r[0] = v3_add_scaled(v3_add_scaled(to[0].press, to[1].press, point->y), to[2].press,
                             -point->x);
        r[1] = v3_add_scaled(to[3].shear, to[5].shear, -point->y);
        r[2] = v3_add_scaled(to[4].shear, to[5].shear, point->x);
        point->push_mass = 1 / press_at(point, r[0]);
        // One mass for both tangents keeps sliding friction straight against the slide.
        float u = r[1].x - point->y * r[1].z, v = r[2].y + point->x * r[2].z;
        point->rub_mass = 1 / (max_f(u, v) + fabsf(r[1].y + point->x * r[1].z) / 2);
    }
}

static sup_vec3 in_axes(const sup_touch *touch, sup_vec3 a) {
    return v3(v3_dot(a, touch->axes[0]), v3_dot(a, touch->axes[1]), v3_dot(a, touch->axes[2]));
}

void sup_touch_measure(sup_touch *touch) {
    sup_touch_memory *memory = touch->memory;
    const sup_mover *a = touch->a, *b = touch->b;
    const sup_soft_body_def *def = &a->body->def;
    const sup_collider_def *collider = b ? NULL : &touch->near->collider->def;
    touch->friction = sqrtf(def->friction * (b ? b->body->def.friction : collider->friction));
    touch->restitution =
        max_f(def->restitution, b ? b->body->def.restitution : collider->restitution);
    touch->slop = SUP_SLOP * mover_radius(a);
    touch->count = memory->count;

    sup_vec3 normal = b ? quat_rotate(mover_rotation(b), memory->normal) : memory->normal;
    sup_vec3 from_other = b ? movers_span(b, a) : a->position, first = {0, 0, 0};
    touch->axes[0] = normal;
    touch->axes[1] = v3_across(normal);
    touch->axes[2] = v3_cross(normal, touch->axes[1]);
    memory->gap = INFINITY;
    for (uint32_t i = 0; i < touch->count; i++) {
        sup_touch_point *point = &touch->points[i];
        sup_vec3 arm = quat_rotate(mover_rotation(a), memory->anchors[i]);
        first = i ? first : arm;
        point->x = v3_dot(v3_sub(arm, first), touch->axes[1]);
        point->y = v3_dot(v3_sub(arm, first), touch->axes[2]);
        point->gap = v3_dot(v3_add(from_other, arm), normal) - memory->heights[i] + memory->closer;
        point->carried = in_axes(touch, point->carried);
        memory->gap = min_f(point->gap, memory->gap);
    }
    // Two pieces are pushed at one place, which keeps their angular momentum.
    touch->arms[0] =
        b ? v3_add_scaled(first, normal, (memory->closer - touch->points->gap) / 2) : first;
    touch->arms[1] = v3_add(from_other, touch->arms[0]);
    weigh(touch);
}

void sup_touch_advance(sup_touch *touch) {
    sup_vec3 press = MOTION_OF(touch, moved, turned).press;
    EACH_POINT (point, touch)
        point->gap += press_at(point, press);
}

// Sweeps measure their progress by the sum of change^2 / mass, and by the largest travel changed.
typedef struct progress {
    float sum, largest;
} progress;

static inline void note_change(progress *made, float squared_impulse, float inverse_mass) {
    made->sum += squared_impulse * inverse_mass;
    made->largest = max_f(squared_impulse * inverse_mass * inverse_mass, made->largest);
}

static inline sup_vec3 push(sup_touch *touch, sup_vec3 press) {
    sup_vec3 sum = {0, 0, 0};
    EACH_POINT (point, touch) {
        float change =
            max_f((point->least - press_at(point, press)) * point->push_mass, -point->impulse.x);
        press = v3_add_scaled(press, point->responses[0], change);
        sum = v3_add_scaled(sum, v3(1, point->y, -point->x), change);
        point->impulse.x += change;
        point->change = v3(change, 0, 0);
    }
    return sum;
}

static inline sup_vec3 rub(sup_touch *touch, sup_vec3 shear) {
    sup_vec3 sum = {0, 0, 0};
    EACH_POINT (point, touch) {
        float u =
            point->impulse.y - point->rub_mass * (point->slide.y + shear.x - point->y * shear.z);
        float v =
            point->impulse.z - point->rub_mass * (point->slide.z + shear.y + point->x * shear.z);
        float most = touch->friction * point->impulse.x, squared = u * u + v * v;
        if (squared >= most * most) {
            float share = most > 0 && squared > 0 ? most / sqrtf(squared) : 0;
            u *= share;
            v *= share;
        }
        float du = point->change.y = u - point->impulse.y,
              dv = point->change.z = v - point->impulse.z;
        point->impulse.y = u;
        point->impulse.z = v;
        shear = v3_add(shear,
                       v3_add_scaled(v3_scale(point->responses[1], du), point->responses[2], dv));
        sum = v3_add(sum, v3(du, dv, point->x * dv - point->y * du));
    }
    return sum;
}

static progress sweep(const group *g, bool rubs) {
    progress made = {0, 0};
    EACH_IN_GROUP (touch, sup_touch, g->touches) {
        motion now = MOTION_OF(touch, shove.move, shove.turn),
               sum = {push(touch, now.press), {0, 0, 0}};
        if (rubs)
            sum.shear = rub(touch, v3_add(now.shear, v3_combine(touch->coupling, sum.press)));
        float squared = 0;
        EACH_POINT (point, touch)
            squared += v3_dot(point->change, point->change);
        if (squared == 0)
            continue;
        note_change(&made, squared, 1 / touch->points->push_mass);
        apply(touch, sum);
    }
    return made;
}

// Goes on along the way that the sweeps before took, by a share of it. 0 starts a new way.
static void press_on(const group *g, float share) {
    EACH_IN_GROUP (mover, sup_mover, g->movers) {
        if (share > 0)
            mover->shove = shove_plus(mover->shove, mover->heading, share);
        mover->heading = shove_plus(mover->shove, mover->before, -1);
        mover->before = mover->shove;
    }
    EACH_IN_GROUP (touch, sup_touch, g->touches) {
        EACH_POINT (point, touch) {
            sup_vec3 more = share > 0 ? v3_scale(point->heading, share) : v3(0, 0, 0);
            point->impulse = v3_add(point->impulse, more);
            point->heading = v3_add(point->change, more);
        }
    }
}

static void converge(const group *g, bool rubs) {
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        mover->before = mover->shove;
    float before = 0;
    for (uint32_t count = 1;; count++) {
        progress made = sweep(g, rubs);
        if (count == g->most_sweeps || !(made.largest > g->tolerance * g->tolerance))
            return;
        press_on(g, made.sum < before ? made.sum / before : 0);
        before = made.sum;
    }
}

static void clear_shoves(const group *g) {
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        mover->shove = (sup_shove){0};
}

// Starts from the forces of the substep before, or from the share of them that leaves the least
// energy: the blow of an impact is no guess at the force that follows it.
static void start(const group *g) {
    float wanted = 0, given = 0;
    clear_shoves(g);
    EACH_IN_GROUP (touch, sup_touch, g->touches) {
        motion came = MOTION_OF(touch, travel, turn), sum = {0};
        for (uint32_t i = 0; i < touch->count; i++) {
            sup_touch_point *point = &touch->points[i];
            point->slide = v3_sub(travel_at(point, came), point->carried);
            point->least = -max_f(point->gap, 0) - point->slide.x;
            point->impulse =
                v3_scale(in_axes(touch, touch->memory->forces[i]), g->substep * g->substep);
            point->impulse.x = max_f(point->impulse.x, 0);
            wanted += v3_dot(point->impulse, v3(point->least, -point->slide.y, -point->slide.z));
            add_impulse(&sum, point, point->impulse);
        }
        apply(touch, sum);
    }
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        given += (v3_dot(mover->shove.move, mover->shove.move) +
                  v3_dot(mover->shove.turn, mover->shove.moment)) /
                 mover->inverse_mass;
    if (1.1F * wanted >= given)
        return;
    float share = wanted > 0 ? 1.1F * wanted / given : 0;
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        mover->shove = shove_plus((sup_shove){0}, mover->shove, share);
    EACH_IN_GROUP (touch, sup_touch, g->touches)
        EACH_POINT (point, touch)
            point->impulse = v3_scale(point->impulse, share);
}

// A point that was stopped leaves at its share of the speed that it came with.
static void bounce(const group *g) {
    bool any = false;
    EACH_IN_GROUP (touch, sup_touch, g->touches) {
        for (uint32_t i = 0; i < touch->count && touch->restitution > 0; i++) {
            sup_touch_point *point = &touch->points[i];
            float approach = -point->slide.x;
            if (approach > max_f(SUP_MIN_BOUNCE_SPEED * g->substep, point->gap) &&
                (touch->points[0].impulse.x > 0 || touch->points[touch->count - 1].impulse.x > 0 ||
                 point->impulse.x > 0)) {
                point->least = (1 + touch->restitution) * approach;
                any = true;
            }
        }
    }
    if (!any)
        return;
    converge(g, false);
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        mover->given[SUP_PUSH_VELOCITY - 1] =
            shove_plus(mover->shove, mover->given[SUP_PUSH_BOTH - 1], -1);
}

// Overlap is undone without giving any speed.
static void ease(const group *g) {
    bool any = false;
    EACH_IN_GROUP (touch, sup_touch, g->touches)
        EACH_POINT (point, touch)
            any |= point->gap < -1.5F * touch->slop;
    if (!any)
        return;
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        mover->shove = mover->given[SUP_PUSH_BOTH - 1];
    EACH_IN_GROUP (touch, sup_touch, g->touches) {
        sup_vec3 press = MOTION_OF(touch, shove.move, shove.turn).press;
        EACH_POINT (point, touch) {
            float gap = point->gap + point->slide.x + press_at(point, press);
            point->least = gap > 0 ? -gap
                                   : clamp_f(EASING_SHARE * (-gap - touch->slop), 0,
                                             SUP_EASING_SPEED * g->substep);
            point->kept = point->impulse.x;
            point->impulse.x = 0;
        }
    }
    clear_shoves(g);
    converge(g, false);
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        mover->given[SUP_PUSH_PLACE - 1] = mover->shove;
    EACH_IN_GROUP (touch, sup_touch, g->touches)
        EACH_POINT (point, touch)
            point->impulse.x = point->kept;
}

static group group_of(sup_mover *leader) {
    float lightest = 0, heaviest = INFINITY, radius = INFINITY, sweeps = 0;
    EACH_IN_GROUP (mover, sup_mover, leader) {
        lightest = max_f(mover->inverse_mass, lightest);
        heaviest = min_f(mover->inverse_mass, heaviest);
        radius = min_f(mover_radius(mover), radius);
        sweeps = max_f(body_is_accurate(mover->body) ? 12 : 6, sweeps);
    }
    float h = leader->body->plan.substep;
    return (group){leader, leader->touches, h, TOLERANCE * sqrtf(radius) * h,
                   (uint32_t)(sweeps * sqrtf(min_f(lightest / heaviest, 400)))};
}

void sup_group_solve(sup_mover *leader) {
    const group g = group_of(leader);
    start(&g);
    converge(&g, true);
    EACH_IN_GROUP (mover, sup_mover, g.movers)
        mover->given[SUP_PUSH_BOTH - 1] = mover->shove;
    EACH_IN_GROUP (touch, sup_touch, g.touches)
        for (uint32_t i = 0; i < touch->count; i++)
            touch->memory->forces[i] = v3_scale(v3_combine(touch->axes, touch->points[i].impulse),
                                                1 / (g.substep * g.substep));
    bounce(&g);
    ease(&g);
}
