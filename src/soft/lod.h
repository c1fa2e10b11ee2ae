// A body's level of detail: the share of its substeps that it takes.
#ifndef SUP_SOFT_LOD_H
#define SUP_SOFT_LOD_H

#include "soft/body.h"

// Of the plan's `full_substeps`.
uint32_t sup_lod_substeps(const sup_live_body *body, float step, float gravity);

// Before a step: moves the state's `detail` toward the def's.
void sup_lod_follow(sup_live_body *body, const sup_surroundings *world);

#endif
