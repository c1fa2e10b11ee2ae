// Finds the points that coincide.
#ifndef SUP_CORE_WELD_H
#define SUP_CORE_WELD_H

#include "core/memory.h"
#include <supple/transform.h>

// Cosines of the widest angle between coincident vertices that shade as one.
#define SUP_SAME_GIVEN_NORMAL 0.985F
#define SUP_SAME_FACE_NORMAL 0.7071F

// For each point, the first that is in the same place, taken from `pool`; null if memory runs out.
// What counts as the same follows the bounds of the `used` points, or with null of them all.
uint32_t *sup_weld(const sup_vec3 *points, uint32_t count, const uint32_t *used,
                   uint32_t used_count, sup_pool *pool);

// Gives each point the largest of the values in its place, so that a seam stays shut.
void sup_weld_values(const uint32_t *welded, uint32_t count, float *values);

#endif
