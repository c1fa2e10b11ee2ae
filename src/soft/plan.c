#include "soft/plan.h"

#include "soft/angles.h"
#include "soft/body.h"
#include "soft/lod.h"
#include "soft/pieces/pieces.h"
#include "soft/shape.h"
#include "soft/stretch.h"
#include "soft/volume.h"

// Substeps a second. A fall from 2 m then moves a vertex by about a centimetre in each.
#define SELF_COLLISION_RATE 590

typedef struct quality {
    uint32_t min_substeps, max_substeps;
    float share_content; // of the body, by area and stiffness
    float margin;        // on the rates for explicit forces
    float hanging_pull;  // as SUP_MAX_PULL, for a body at rest: swinging adds to it
} quality;

static quality quality_of(const sup_live_body *body) {
    return body_is_accurate(body) ? (quality){16, 1024, 0.999F, 1.25F, 0.05F}
                                  : (quality){4, 20, 0.95F, 1, 0.25F};
}

void sup_tally_add(sup_tally *tally, float rate, float weight) {
    int octave;
    float mantissa = frexpf(clamp_f(rate, 1, 2e9F), &octave);
    int bin = 4 * (octave - 1) + (int)(mantissa * 8) - 4;
    tally->weight[bin] += weight;
    tally->largest[bin] = max_f(tally->largest[bin], min_f(rate, 2e9F));
}

float sup_tally_rate(const sup_tally *tally, const sup_live_body *body) {
    double total = 0, below = 0;
    for (int bin = 0; bin < 128; bin++)
        total += tally->weight[bin];
    for (int bin = 0; bin < 128 && total > 0; bin++) {
        below += tally->weight[bin];
        if (below >= total * quality_of(body).share_content)
            return tally->largest[bin];
    }
    return 0;
}

float sup_stable_rate(float omega_squared, float damping, float limit) {
    double spring = (double)omega_squared / limit, damper = spring * damping;
    return (float)min_d(damper + sqrt(damper * damper + spring), 1e30);
}

static uint32_t pick_substeps(const sup_live_body *body, float step, float gravity) {
    if (body->def.substeps)
        return body->def.substeps;
    const sup_demands *needs = &body->demands;
    quality wanted = quality_of(body);
    float shear = needs->angles[SUP_SHEAR], bend = needs->angles[SUP_BEND];
    float rate = sqrtf(shear * shear + bend * bend + needs->rotation * needs->rotation);
    rate = wanted.margin * max_f(rate, max_f(needs->shape, sup_volume_demand(body)));
    rate = max_f(rate, max_f(needs->stretch, needs->crossing));
    rate = max_f(rate, needs->hanging * sqrtf(gravity / wanted.hanging_pull));
    if (body->def.self_collision && !body->asset->is_clones)
        rate = max_f(rate, SELF_COLLISION_RATE);
    // An even number gives the softer forces more intervals to choose from.
    uint32_t count = round_up((uint32_t)ceilf(min_f(rate * step, 1e6F)), 2);
    return min_u(max_u(count, wanted.min_substeps),
                 body->def.max_substeps ? body->def.max_substeps : wanted.max_substeps);
}

// Of its stability limit, if it is evaluated once in `hold` substeps.
static float share_used(const sup_live_body *body, sup_angle_kind kind, uint32_t hold) {
    float phase = body->demands.angles[kind] * body->plan.substep * (float)hold;
    return phase * phase;
}

// The longest that keeps within `share`. Holds that do not divide the step differ by a substep,
// which only long ones can bear.
static uint32_t pick_hold(const sup_live_body *body, sup_angle_kind kind, float share) {
    if (body->demands.angles[kind] == 0)
        return 0;
    uint32_t substeps = body->plan.substeps, longest = body_is_accurate(body) ? 1 : substeps;
    while (longest > 1 && share_used(body, kind, longest) > share)
        longest--;
    uint32_t even = longest, turns = turns_for(substeps, longest);
    while (substeps % even != 0)
        even--;
    return substeps / turns >= 3 && substeps / even > turns + 1 ? turns_for(substeps, turns) : even;
}

// Where a surface turns sharply their loads add, so the two kinds share one stability limit.
// Bending costs the most to evaluate, and picks first.
static void plan_angles(sup_live_body *body) {
    uint32_t *hold = body->plan.hold;
    hold[SUP_BEND] = pick_hold(body, SUP_BEND, 1 - share_used(body, SUP_SHEAR, 1));
    float bend = min_f(share_used(body, SUP_BEND, hold[SUP_BEND]), 1);
    hold[SUP_SHEAR] = pick_hold(body, SUP_SHEAR, 1 - bend);
    float shear = min_f(share_used(body, SUP_SHEAR, hold[SUP_SHEAR]), 1);
    float share = shear == 0 ? 0 : bend == 0 ? 1 : (1 + shear - bend) / 2;
    share = shear + bend > 1 ? shear / (shear + bend) : share;
    sup_angles_tune(body, SUP_SHEAR, share);
    sup_angles_tune(body, SUP_BEND, 1 - share);
}

void sup_plan_tune(sup_live_body *body) {
    const sup_plan *plan = &body->plan;
    sup_stretch_tune(body);
    sup_shape_tune(body);
    plan_angles(body);
    sup_links_tune(body);
    body->may_have_yielded |= plan->stretch_yields || plan->shape_yields ||
                              plan->angles_yield[SUP_SHEAR] || plan->angles_yield[SUP_BEND];
}

void sup_plan_update(sup_live_body *body, float step, float gravity, bool springs_changed) {
    sup_plan *plan = &body->plan;
    if (springs_changed) {
        sup_stretch_demand(body);
        sup_shape_demand(body);
        sup_angles_limit_shear(body);
        sup_links_demand(body);
        for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++)
            sup_angles_demand(body, kind);
    }
    plan->full_substeps = pick_substeps(body, step, gravity);
    plan->own_substeps = sup_lod_substeps(body, step, gravity);
    uint32_t substeps = max_u(plan->own_substeps, body->island.substeps);
    if (springs_changed || substeps != plan->substeps) {
        plan->substeps = substeps;
        plan->substep = step / (float)substeps;
        sup_plan_tune(body);
    }
    plan->gravity = gravity;
    plan->stretch_reached = sup_stretch_reached(body);
    sup_volume_report(body);
}
