// Where the springs rest. Their stiffness comes from the body's own shape, so a rest shape or a
// rest length can change in every step at little cost.
#ifndef SUP_SOFT_TARGETS_H
#define SUP_SOFT_TARGETS_H

#include "soft/body.h"

// Derives `target`, and from it the rest lengths, angles, shape and volumes, and the tethers.
void sup_targets_update(sup_live_body *body);

#endif
