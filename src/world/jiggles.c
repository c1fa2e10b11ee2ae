// The public calls on a jiggle that runs.
#include "world/jiggles.h"

#include "core/error.h"
#include "core/float_mode.h"
#include "world/host.h"

sup_status sup_world_find_jiggle(sup_world *world, sup_jiggle handle, sup_live_jiggle **jiggle,
                                 sup_error *error) {
    SUP_REQUIRE(world, error);
    *jiggle = sup_registry_find(&world->jiggles, handle.id);
    if (!*jiggle)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "the jiggle was destroyed, or never made");
    sup_world_refresh_pose(world);
    return SUP_OK;
}

sup_status sup_jiggle_set_transform(sup_world *world, sup_jiggle jiggle,
                                    const sup_transform *transform, sup_error *error) {
    sup_live_jiggle *found;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    return sup_pose_move(found->mount, transform, error);
}

sup_status sup_jiggle_teleport(sup_world *world, sup_jiggle jiggle, const sup_transform *transform,
                               sup_error *error) {
    sup_live_jiggle *found;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    return sup_world_teleport(world, found->mount, transform, error);
}

sup_status sup_jiggle_set_suspended(sup_world *world, sup_jiggle jiggle, bool suspended,
                                    sup_error *error) {
    sup_live_jiggle *found;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    sup_pose_suspend(found->mount, suspended);
    return SUP_OK;
}

static sup_status read_vertices(sup_world *world, sup_jiggle jiggle, const sup_dvec3 *origin,
                                sup_buffer positions, sup_buffer normals, sup_error *error) {
    sup_live_jiggle *found;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    if (normals.data && !found->normals.triangles)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                        "a jiggle has normals only if its mesh has faces");
    uint64_t host_mode = sup_float_mode_enter();
    sup_jiggle_world seen = sup_world_for_jiggles(world);
    sup_jiggle_show(found, &seen, origin, positions, normals);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_jiggle_read(sup_world *world, sup_jiggle jiggle, sup_buffer positions,
                           sup_buffer normals, sup_error *error) {
    return read_vertices(world, jiggle, &(sup_dvec3){0, 0, 0}, positions, normals, error);
}

sup_status sup_jiggle_read_relative(sup_world *world, sup_jiggle jiggle, sup_dvec3 origin,
                                    sup_buffer positions, sup_buffer normals, sup_error *error) {
    SUP_TRY(check_position("origin", origin, error));
    return read_vertices(world, jiggle, &origin, positions, normals, error);
}

sup_status sup_jiggle_read_offsets(sup_world *world, sup_jiggle jiggle, sup_buffer offsets,
                                   sup_error *error) {
    SUP_REQUIRE(offsets.data, error);
    return read_vertices(world, jiggle, NULL, offsets, (sup_buffer){0}, error);
}

sup_status sup_jiggle_set(sup_world *world, sup_jiggle jiggle, const char *param, float value,
                          sup_error *error) {
    sup_live_jiggle *found;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    return sup_driven_set(&found->params, param, value, error);
}

sup_status sup_jiggle_bind(sup_world *world, sup_jiggle jiggle, const sup_binding *binding,
                           sup_error *error) {
    sup_live_jiggle *found;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    return sup_jiggle_take_binding(found, binding, world_step_time(world), error);
}

sup_status sup_jiggle_reset(sup_world *world, sup_jiggle jiggle, sup_error *error) {
    sup_live_jiggle *found;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_world_reset_jiggle(found);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_jiggle_get_stats(sup_world *world, sup_jiggle jiggle, sup_jiggle_stats *stats,
                                sup_error *error) {
    sup_live_jiggle *found;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    SUP_TRY(sup_check_size(stats, "sup_jiggle_stats", SUP_SIZE_THROUGH(sup_jiggle_stats, pivot),
                           sizeof *stats, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_jiggle_world seen = sup_world_for_jiggles(world);
    sup_jiggle_stats whole = sup_jiggle_measure(found, &seen);
    sup_write_sized(stats, &whole);
    return leave_with(host_mode, SUP_OK);
}
