// The forces of a substep, apart from those of the stretch springs.
#ifndef SUP_SOFT_FORCES_H
#define SUP_SOFT_FORCES_H

#include "soft/body.h"

// Moves the vertices by them. `forces` has all but its arrays.
void sup_forces_apply(sup_live_body *body, uint32_t substep, sup_forces *forces);

// For `count` vertices that are `width` wide, or 1 for faces, and whose masses are in the body's
// unit.
sup_air_job sup_air_job_for(const sup_live_body *body, uint32_t count, float width, float duration);

#endif
