// Solves a group of touching pieces by Gauss-Seidel sweeps, which conjugate gradients speed up
// (Silcowitz-Hansen and others 2010): a light piece under a heavy one needs the square root of the
// sweeps that it would without them.
#include "soft/holds.h"
#include "soft/pieces/touch_axes.h"

#define EASING_SHARE 0.3F // of the overlap, undone in each substep

// m/s for a piece of 1 m, and with the square root of its size: sweeps stop at changes below it.
#define TOLERANCE 5e-5F

#define CALM_SPEED 0.05F // likewise

// Pieces that lever or wedge each other go farther than the points that they touch at.
#define MOST_LEVERAGE 4

enum { SMALL_GROUP = 24, MOST_SWEEPS = 160 };

typedef struct group {
    sup_mover *movers;
    sup_touch *touches;
    float substep;   // s
    float tolerance; // m
    uint32_t most_sweeps;
    uint32_t passes; // over the points of a touch, in a sweep
} group;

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

// Sweeps measure their progress by the sum of change^2 / mass, and by the largest travel changed.
typedef struct progress {
    float sum, largest;
} progress;

static inline void note_change(progress *made, float squared_impulse, float inverse_mass) {
    made->sum += squared_impulse * inverse_mass;
    made->largest = max_f(squared_impulse * inverse_mass * inverse_mass, made->largest);
}

// It bears nothing, and need not.
static inline bool is_idle(const sup_touch *touch, sup_vec3 press) {
    float most = 0;
    for (uint32_t i = 0; i < touch->count; i++) {
        const sup_touch_point *point = &touch->points[i];
        most =
            max_f(max_f(point->least - press_at(point, press), v3_largest(point->impulse)), most);
    }
    return most == 0;
}

// Solves all points of a face at once. False if that would have one pull, or fall short.
static inline bool push_evenly(sup_touch *touch, sup_vec3 press, float tolerance) {
    sup_vec3 lack = {0, 0, 0};
    EACH_POINT (point, touch)
        lack = v3_add_scaled(lack, point->fit, point->least - press_at(point, press));
    sup_vec3 sum = v3_combine(touch->press_mass, lack);
    press = v3_add(press, lack);
    bool holds = true;
    EACH_POINT (point, touch) {
        point->change = v3(v3_dot(point->fit, sum), 0, 0);
        holds &= point->impulse.x + point->change.x >= 0 &&
                 fabsf(point->least - press_at(point, press)) <= tolerance;
    }
    if (holds)
        EACH_POINT (point, touch)
            point->impulse.x += point->change.x;
    return holds;
}

static inline void push_in_turn(sup_touch *touch, sup_vec3 press, uint32_t passes) {
    EACH_POINT (point, touch)
        point->change = v3(0, 0, 0);
    for (uint32_t pass = min_u(passes, touch->count); pass > 0; pass--) {
        EACH_POINT (point, touch) {
            float change = max_f((point->least - press_at(point, press)) * point->push_mass,
                                 -point->impulse.x);
            press = v3_add_scaled(press, point->responses[0], change);
            point->impulse.x += change;
            point->change.x += change;
        }
    }
}

static inline sup_vec3 push(const group *g, sup_touch *touch, sup_vec3 press) {
    if (!touch->is_face || !push_evenly(touch, press, g->tolerance))
        push_in_turn(touch, press, g->passes);
    sup_vec3 sum = {0, 0, 0};
    EACH_POINT (point, touch)
        sum = v3_add_scaled(sum, v3(1, point->y, -point->x), point->change.x);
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
        float du = u - point->impulse.y, dv = v - point->impulse.z;
        point->change.y = du;
        point->change.z = dv;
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
        motion now = MOTION_OF(touch, shove.move, shove.turn);
        if (is_idle(touch, now.press)) {
            EACH_POINT (point, touch)
                point->change = v3(0, 0, 0);
            continue;
        }
        motion sum = {push(g, touch, now.press), {0, 0, 0}};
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

static void clear_shoves(const group *g) {
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        mover->shove = (sup_shove){0};
}

static void keep_share(const group *g, float share) {
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        mover->shove = shove_plus((sup_shove){0}, mover->shove, share);
    EACH_IN_GROUP (touch, sup_touch, g->touches)
        EACH_POINT (point, touch)
            point->impulse = v3_scale(point->impulse, share);
}

// m that a piece would go if every touch passed on to it all that it has to stop.
static float demand_of(const group *g) {
    float sum = 0;
    EACH_IN_GROUP (touch, sup_touch, g->touches) {
        float most = 0;
        EACH_POINT (point, touch)
            most = max_f(max_f(point->least, v3_length(point->slide)), most);
        sum += most;
    }
    return sum;
}

// Touches that contradict each other have no solution, and sweeps run away in search of one. No
// piece goes more than its radius further than they can have asked of it.
static void restrain(const group *g) {
    float share = 1, allowed = -1;
    bool is_finite = true;
    EACH_IN_GROUP (mover, sup_mover, g->movers) {
        float reach = mover_reach(mover, mover->shove.move, mover->shove.turn);
        if (reach <= mover_radius(mover))
            continue;
        allowed = allowed < 0 ? MOST_LEVERAGE * demand_of(g) : allowed;
        share = min_f((mover_radius(mover) + allowed) / reach, share);
        is_finite &= isfinite(reach);
    }
    if (!is_finite) {
        clear_shoves(g);
        EACH_IN_GROUP (touch, sup_touch, g->touches)
            EACH_POINT (point, touch)
                point->impulse = v3(0, 0, 0);
    } else if (share < 1) {
        keep_share(g, share);
    }
}

static void converge(const group *g, bool rubs) {
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        mover->before = mover->shove;
    float before = 0;
    for (uint32_t count = 1;; count++) {
        progress made = sweep(g, rubs);
        if (count == g->most_sweeps || !(made.largest > g->tolerance * g->tolerance))
            break;
        press_on(g, made.sum < before ? made.sum / before : 0);
        before = made.sum;
    }
    restrain(g);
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
            // A gap that rounding could have made is closed, or a stack would rock on it.
            point->least = -max_f(point->gap - touch->slop / 2, 0) - point->slide.x;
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
    keep_share(g, wanted > 0 ? 1.1F * wanted / given : 0);
}

// A point that was stopped leaves at its share of the speed that it came with.
static void bounce(const group *g) {
    bool any = false, is_free = true;
    EACH_IN_GROUP (touch, sup_touch, g->touches) {
        is_free &= touch->b && touch->a->inverse_mass > 0 && touch->b->inverse_mass > 0;
        float borne = 0;
        EACH_POINT (point, touch)
            borne += touch->restitution * point->impulse.x;
        EACH_POINT (point, touch) {
            float approach = -point->slide.x;
            if (approach > max_f(SUP_MIN_BOUNCE_SPEED * g->substep, point->gap) && borne > 0) {
                point->least = (1 + touch->restitution) * approach;
                any = true;
            }
        }
    }
    if (!any)
        return;
    converge(g, false);
    // Against what is fixed, it goes all the way first, or it would start back from too high. Free
    // pieces turn back at once, which keeps their angular momentum.
    EACH_IN_GROUP (mover, sup_mover, g->movers) {
        sup_shove *both = &mover->given[SUP_PUSH_BOTH - 1];
        if (is_free)
            *both = mover->shove;
        else
            mover->given[SUP_PUSH_VELOCITY - 1] = shove_plus(mover->shove, *both, -1);
    }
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
    group roughly = *g;
    roughly.tolerance = g->touches->slop / 50;
    converge(&roughly, false);
    EACH_IN_GROUP (mover, sup_mover, g->movers)
        mover->given[SUP_PUSH_PLACE - 1] = mover->shove;
    EACH_IN_GROUP (touch, sup_touch, g->touches)
        EACH_POINT (point, touch)
            point->impulse.x = point->kept;
}

// A pile at rest is solved closely, since it sways for as long as it is not, and a solved one costs
// a single sweep. In a large one that is moving, nobody would see the difference.
static group group_of(sup_mover *leader) {
    float lightest = 0, heaviest = INFINITY, radius = INFINITY, squares = 0, count = 0;
    bool is_accurate = false;
    EACH_IN_GROUP (mover, sup_mover, leader) {
        lightest = max_f(mover->inverse_mass, lightest);
        heaviest = min_f(mover->inverse_mass, heaviest);
        radius = min_f(mover_radius(mover), radius);
        squares += v3_dot(mover->travel, mover->travel);
        count++;
        is_accurate |= body_is_accurate(mover->body);
    }
    const sup_plan *plan = &leader->body->plan;
    float speed = sqrtf(squares / count) / plan->substep - plan->gravity * plan->substep,
          scale = sqrtf(radius);
    bool is_hurried = !is_accurate && count > SMALL_GROUP && speed > CALM_SPEED * scale;
    float sweeps = (is_hurried ? 6 : 24) * sqrtf(min_f(lightest / heaviest, 400));
    return (group){leader,
                   leader->touches,
                   plan->substep,
                   plan->substep * max_f(TOLERANCE * scale, (is_hurried ? 0.02F : 1e-4F) * speed),
                   (uint32_t)min_f(sweeps, MOST_SWEEPS),
                   is_hurried ? 1 : 2};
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
    if (!leader->body->pieces->touches.is_solved) // a substep has one bounce
        bounce(&g);
    ease(&g);
}
