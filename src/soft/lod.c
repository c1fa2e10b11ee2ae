#include "soft/lod.h"

#include "core/lod.h"
#include "soft/volume.h"

// A new number of substeps costs a pass over the springs. Bodies take turns, so a crowd that
// changes all at once spreads that over this many steps.
enum { STEPS_A_TURN = 8 };

#define MOST_CHANGE 0.25F // in a turn

// Of an edge's length, by which its weight may pull in a substep. Edges yield from 1/2 on.
#define MOST_PULL 1.5F

// Of what its pressure and its shape ask for, which leaves them about half their stiffness.
#define SOLID_SHARE 0.66F

// Too few substeps a second would bloat it or let it down, flatten it, or draw it out.
static float least_rate(const sup_live_body *body, float gravity) {
    const sup_demands *needs = &body->demands;
    float hanging = body->pins.any_tether ? 0 : needs->hanging * sqrtf(gravity / MOST_PULL);
    return max_f(SOLID_SHARE * max_f(sup_volume_demand(body), needs->shape), hanging);
}

uint32_t sup_lod_substeps(const sup_live_body *body, float step, float gravity) {
    uint32_t full = body->plan.full_substeps;
    // Softer edges would tear where they should not, and for good.
    if (body->state->detail == 1 || painted_is_set(sup_body_painted(body, &body->def.tear)))
        return full;
    float count = clamp_f(least_rate(body, gravity) * step,
                          (float)full * lod_share(body->state->detail), 1e6F);
    // As in the full plan, an even number gives the softer forces more intervals to choose from.
    return min_u(round_up((uint32_t)ceilf(count - 1e-3F), 2), full);
}

void sup_lod_follow(sup_live_body *body, const sup_surroundings *world) {
    float now = body->state->detail, goal = body->def.detail;
    // Nothing is cheaper than sleep.
    if (goal == now || (goal < now && body_is_asleep(body)) ||
        (step_number(world) + body->island.order) % STEPS_A_TURN != 0)
        return;
    bool touched_itself = body_touches_itself(body);
    body->state->detail = clamp_f(goal, now - MOST_CHANGE, now + MOST_CHANGE);
    if (sup_lod_substeps(body, world->step, body->plan.gravity) != body->plan.own_substeps ||
        body_touches_itself(body) != touched_itself)
        body_make_stale(body, SUP_STALE_PLAN);
}
