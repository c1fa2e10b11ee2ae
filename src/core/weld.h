// Finds the points that coincide.
#ifndef SUP_CORE_WELD_H
#define SUP_CORE_WELD_H

#include "core/memory.h"
#include <supple/transform.h>

// For each point, the first that is in the same place, taken from `pool`; null if memory runs out.
// What counts as the same follows the bounds of the `used` points, or with null of them all.
uint32_t *sup_weld(const sup_vec3 *points, uint32_t count, const uint32_t *used,
                   uint32_t used_count, sup_pool *pool);

#endif
