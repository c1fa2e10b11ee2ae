#include "core/points.h"

#include "core/error.h"
#include "core/math.h"
#include "core/strided.h"
#include <supple/mesh.h>

#define FARTHEST 1e9F

sup_status sup_points_check_count(uint32_t count, sup_error *error) {
    if (count == 0 || count > SUP_MAX_MESH_VERTICES)
        return SUP_FAIL(error, count ? SUP_ERROR_LIMIT : SUP_ERROR_BAD_MESH,
                        "the mesh has %u vertices; expected 1 to %u", count, SUP_MAX_MESH_VERTICES);
    return SUP_OK;
}

sup_status sup_points_check(sup_array points, uint32_t count, const char *name, sup_error *error) {
    if (!points.data)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s has no positions", name);
    for (uint32_t i = 0; i < count; i++) {
        sup_vec3 p = array_vec3(points, i);
        if (!v3_is_finite(p) || v3_largest(p) > FARTHEST)
            return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                            "vertex %u of %s is (%g, %g, %g); expected finite numbers within %g", i,
                            name, p.x, p.y, p.z, FARTHEST);
    }
    return SUP_OK;
}

sup_status sup_points_copy(sup_array points, uint32_t count, const char *name, sup_pool *pool,
                           sup_vec3 **copy, sup_error *error) {
    SUP_TRY(sup_points_check(points, count, name, error));
    *copy = SUP_TAKE(pool, sup_vec3, count);
    if (!*copy)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < count; i++)
        (*copy)[i] = array_vec3(points, i);
    return SUP_OK;
}
