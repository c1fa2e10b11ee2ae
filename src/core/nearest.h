// Finds the nearest of many points.
#ifndef SUP_CORE_NEAREST_H
#define SUP_CORE_NEAREST_H

#include "core/memory.h"
#include <supple/transform.h>

typedef struct sup_nearest sup_nearest;

// `count` is not 0. Null if memory runs out.
sup_nearest *sup_nearest_make(const sup_vec3 *points, uint32_t count, sup_pool *pool);

// The index of a point that is within 1% of being the nearest, other than `skipped`; or SUP_NONE.
uint32_t sup_nearest_find(const sup_nearest *tree, sup_vec3 point, uint32_t skipped);

// The same for things that lie within boxes. `measure` gives no less than the distance to the box.
// Where over a thousand boxes are as near as the nearest thing, it settles for the best of those.
typedef float sup_measure(const void *user, uint32_t index);
sup_nearest *sup_nearest_make_boxes(const sup_vec3 *centers, const sup_vec3 *half_sizes,
                                    uint32_t count, sup_pool *pool);
uint32_t sup_nearest_find_by(const sup_nearest *tree, sup_vec3 point, sup_measure *measure,
                             const void *user);

// Points that are near in space are mostly near in this number. `fraction` is from 0 to 1.
uint64_t sup_morton_code(sup_vec3 fraction);

#endif
