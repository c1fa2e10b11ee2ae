// Checked copies of the caller's positions.
#ifndef SUP_CORE_POINTS_H
#define SUP_CORE_POINTS_H

#include "core/memory.h"
#include <supple/transform.h>

// Of a mesh that may have no faces.
sup_status sup_points_check_count(uint32_t count, sup_error *error);

// `name` is what an error calls them.
sup_status sup_points_check(sup_array points, uint32_t count, const char *name, sup_error *error);

sup_status sup_points_copy(sup_array points, uint32_t count, const char *name, sup_pool *pool,
                           sup_vec3 **copy, sup_error *error);

#endif
