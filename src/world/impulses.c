// The public calls that apply an impulse.
#include "soft/impulses.h"

#include "core/error.h"
#include "core/float_mode.h"
#include "world/host.h"
#include "world/world.h"
#include <supple/impulse.h>

static sup_status find(sup_world *world, sup_soft_body handle, sup_vec3 impulse,
                       sup_live_body **body, sup_error *error) {
    SUP_TRY(sup_world_find_body(world, handle, body, error));
    if (!v3_is_finite(impulse))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "impulse is not finite");
    return SUP_OK;
}

sup_status sup_soft_body_apply_impulse(sup_world *world, sup_soft_body body, sup_vec3 impulse,
                                       sup_error *error) {
    sup_live_body *found;
    SUP_TRY(find(world, body, impulse, &found, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_surroundings surroundings = sup_world_surroundings(world);
    return leave_with(host_mode, sup_impulse_on_all(found, &surroundings, impulse, error));
}

sup_status sup_soft_body_apply_impulse_at_vertex(sup_world *world, sup_soft_body body,
                                                 uint32_t vertex, sup_vec3 impulse,
                                                 sup_error *error) {
    sup_live_body *found;
    SUP_TRY(find(world, body, impulse, &found, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_surroundings surroundings = sup_world_surroundings(world);
    return leave_with(host_mode,
                      sup_impulse_at_vertex(found, &surroundings, vertex, impulse, error));
}

sup_status sup_soft_body_apply_impulse_at_point(sup_world *world, sup_soft_body body,
                                                sup_dvec3 point, float radius, sup_vec3 impulse,
                                                sup_error *error) {
    sup_live_body *found;
    SUP_TRY(find(world, body, impulse, &found, error));
    SUP_TRY(check_position("point", point, error));
    if (!(radius >= 0) || isinf(radius))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "radius is %g; expected 0 or more m",
                        radius);
    uint64_t host_mode = sup_float_mode_enter();
    sup_surroundings surroundings = sup_world_surroundings(world);
    return leave_with(host_mode,
                      sup_impulse_at_point(found, &surroundings, point, radius, impulse, error));
}
