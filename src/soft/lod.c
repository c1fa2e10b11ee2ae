#include "soft/lod.h"

// A new number of substeps costs a pass over the springs. Bodies take turns, so a crowd that
// changes all at once spreads that over this many steps.
enum { STEPS_A_TURN = 8 };

#define MOST_CHANGE 0.25F // in a turn

enum { FEWEST_SUBSTEPS = 1 };

uint32_t sup_lod_substeps(const sup_live_body *body, uint32_t full) {
    uint32_t count = (uint32_t)ceilf((float)full * body->state->detail - 1e-3F);
    // As in the full plan, an even number gives the softer forces more intervals to choose from.
    return min_u(max_u(count > 2 ? round_up(count, 2) : count, FEWEST_SUBSTEPS), full);
}

void sup_lod_follow(sup_live_body *body, const sup_surroundings *world) {
    float now = body->state->detail, goal = body->def.detail;
    if (now == goal ||
        ((uint64_t)(world->time / world->step + 0.5) + body->island.order) % STEPS_A_TURN != 0)
        return;
    bool touched_itself = body_touches_itself(body);
    body->state->detail = clamp_f(goal, now - MOST_CHANGE, now + MOST_CHANGE);
    if (sup_lod_substeps(body, body->plan.full_substeps) != body->plan.own_substeps ||
        body_touches_itself(body) != touched_itself)
        body_make_stale(body, SUP_STALE_PLAN);
}
