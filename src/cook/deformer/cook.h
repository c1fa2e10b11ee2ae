#ifndef SUP_COOK_DEFORMER_COOK_H
#define SUP_COOK_DEFORMER_COOK_H

#include "core/memory.h"
#include "deform/mesh.h"
#include <supple/deformer.h>

// Checks the def's mesh and maps, and lays them out in memory from `pool`.
sup_status sup_cook_deformer(const sup_deformer_def *def, sup_pool *pool, sup_deform_mesh *mesh,
                             sup_error *error);

#endif
