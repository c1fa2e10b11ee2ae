// How many substeps a body takes, and how often each kind of force is evaluated in them.
#ifndef SUP_SOFT_PLAN_H
#define SUP_SOFT_PLAN_H

#include "soft/asset.h"

struct sup_live_body;

// Substeps a second that each part of the material needs; 0 if it is off. None depends on gravity.
typedef struct sup_demands {
    float stretch;  // to keep the springs under the stiffness cap
    float crossing; // to keep the error between crossing strands within its tolerance
    float hanging;  // for its weight to pull by a whole edge length a substep, at a gravity of 1
    float angles[SUP_ANGLE_KINDS];
    float shape, rotation;
    float mean_stiffness; // of stretch, in N/m
} sup_demands;

typedef struct sup_plan {
    uint32_t full_substeps;          // at a `detail` of 1
    uint32_t own_substeps, substeps; // alone, and in its island
    float substep;                   // s
    uint32_t hold[SUP_ANGLE_KINDS];  // the most substeps between evaluations; 0 if off
    uint32_t damping_hold;           // likewise, for the stretch dampers
    bool has_shape, has_bulk, limits_shear;
    bool stretch_yields, angles_yield[SUP_ANGLE_KINDS], shape_yields;
    float shape_load;     // what the pull to the rest shape uses up of the stability limit, 4
    float uncapped_share; // of the stretch stiffness
    float gravity;        // m/s^2 that it was made for
    float stretch_reached, angles_reached[SUP_ANGLE_KINDS], shape_reached;
    float volume_reached, pressure_reached, rotation_reached;
} sup_plan;

static inline uint32_t turns_for(uint32_t substeps, uint32_t hold) {
    return (substeps + hold - 1) / hold;
}

// Finds the rate that nearly all of a body is content with: a few slivers must not set it.
typedef struct sup_tally {
    float weight[128], largest[128]; // four bins to an octave
} sup_tally;

void sup_tally_add(sup_tally *tally, float rate, float weight);
float sup_tally_rate(const sup_tally *tally, const struct sup_live_body *body);

// An explicit spring is stable while (omega h)^2 * (1 + 2 damping / h) < 4. This is the rate 1 / h
// that keeps that under `limit`.
float sup_stable_rate(float omega_squared, float damping, float limit);

// Fits the springs to the demands and to the plan's substeps.
void sup_plan_tune(struct sup_live_body *body);

// Follows a change of demands, of gravity or of the def, and tunes the springs if it has to.
void sup_plan_update(struct sup_live_body *body, float step, float gravity, bool springs_changed);

#endif
