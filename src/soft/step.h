// One fixed step of one body, in the stages between which other bodies act on it.
// docs/solver.md explains the order of the work.
#ifndef SUP_SOFT_STEP_H
#define SUP_SOFT_STEP_H

#include "soft/body.h"

// Reads its mount, and sets `step.is_running`. The rest are only for one that is.
void sup_step_prepare(sup_live_body *body, const sup_surroundings *world);

// Plans for the mass that connectors hang on it.
void sup_step_bear(sup_live_body *body, float load_mass);

void sup_step_begin(sup_live_body *body, uint32_t substeps);

// A substep.
void sup_step_predict(sup_live_body *body, uint32_t substep);
void sup_step_constrain(sup_live_body *body, uint32_t substep);

// The last part of that, which may be repeated: the limits of `skin`.
void sup_step_limit(const sup_live_body *body, uint32_t substep);

void sup_step_end_substep(sup_live_body *body, uint32_t substep);

void sup_step_end(sup_live_body *body);

#endif
