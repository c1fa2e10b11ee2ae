// What the rest of a world knows of deformers.
#ifndef SUP_WORLD_DEFORMERS_H
#define SUP_WORLD_DEFORMERS_H

#include "deform/deformer.h"
#include "world/world.h"

// Also brings the nodes up to date.
sup_status sup_world_find_deformer(sup_world *world, sup_deformer handle,
                                   sup_live_deformer **deformer, sup_error *error);

void sup_world_free_deformers(sup_world *world);

#endif
