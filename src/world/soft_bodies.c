// The public calls on soft bodies.
#include "core/error.h"
#include "core/float_mode.h"
#include "soft/anchors.h"
#include "soft/carry.h"
#include "soft/checks.h"
#include "soft/contacts/rings.h"
#include "soft/frame.h"
#include "soft/params.h"
#include "soft/pins.h"
#include "soft/rest_shapes.h"
#include "soft/skinned.h"
#include "soft/tear/tearing.h"
#include "world/body_inertia.h"
#include "world/islands.h"
#include <string.h>

sup_status sup_world_find_body(sup_world *world, sup_soft_body handle, sup_live_body **body,
                               sup_error *error) {
    SUP_REQUIRE(world, error);
    *body = sup_registry_find(&world->soft_bodies, handle.id);
    if (!*body)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE,
                        "the soft body was destroyed, or never made");
    return SUP_OK;
}

static void release(sup_world *world, sup_live_body *body) {
    sup_inertia_release(&body->carry.inertia);
    sup_skinned_release(body);
    if (body->mount)
        sup_pose_remove_node(&world->pose, body->mount);
    sup_anchors_free(body);
    sup_driven_free(&body->params);
    sup_rest_shapes_free(body->rest_shapes);
    sup_islands_release(world, body->island.reserved);
    sup_soft_asset_destroy(body->own_asset);
    sup_pool_free(&body->pool);
}

static bool is_of_inertia(const sup_binding *binding) {
    return binding && binding->param && strncmp(binding->param, "inertia.", 8) == 0;
}

static sup_status take_asset(sup_live_body *body, sup_error *error) {
    const sup_soft_body_def *def = &body->def;
    if (!def->asset == !def->mesh)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "a soft body needs either an asset or a mesh");
    sup_soft_asset_def recipe = sup_soft_asset_def_default();
    recipe.mesh = def->mesh;
    recipe.allocator = body->pool.allocator;
    if (def->mesh)
        SUP_TRY(sup_soft_asset_cook(&recipe, &body->own_asset, error));
    body->asset = body->whole = def->mesh ? body->own_asset : def->asset;
    return sup_body_check_def(body, error);
}

static bool may_be_carried(const sup_soft_body_def *def) {
    for (uint32_t i = 0; i < def->binding_count; i++)
        if (is_of_inertia(&def->bindings[i]))
            return true;
    return !sup_inertia_is_plain(&def->inertia);
}

static sup_status set_up(sup_world *world, const sup_soft_body_def *given, sup_live_body *body,
                         sup_error *error) {
    sup_soft_body_def *def = &body->def;
    body->kernels = sup_kernels_for(world->def.isa);
    body->params = (sup_driven){.table = &sup_soft_body_table, .def = def};
    SUP_TRY(sup_def_adopt(&sup_soft_body_table, given, def, error));
    SUP_TRY(take_asset(body, error));
    sup_world_refresh_pose(world);
    sup_pose_node *mount;
    SUP_TRY(sup_pose_add_mount(&world->pose, def->node, &def->transform, &body->pool.allocator,
                               &mount, error));
    body->mount = mount;
    SUP_TRY(sup_frame_check_scale(body, error));
    SUP_TRY(sup_inertia_make(&body->carry.inertia, &def->inertia, &world->pose, mount, error));
    SUP_TRY(sup_skinned_make(body, &world->skins, error));
    sup_surroundings surroundings = sup_world_surroundings(world);
    SUP_TRY(sup_body_build(body, surroundings.time, error));
    SUP_TRY(sup_near_make(body, error));
    if (may_be_carried(def))
        SUP_TRY(sup_carry_reserve(body, error));
    if (!body->pieces && !sup_surface_make(body))
        return SUP_FAIL_MEMORY(error);
    SUP_TRY(sup_islands_reserve(world, body, &body->island.reserved, error));
    SUP_TRY(sup_rest_shapes_set(body, def->rest_shapes, def->rest_shape_count, &world->skins,
                                surroundings.time, error));
    sup_body_restart(body, &surroundings);
    return SUP_OK;
}

sup_status sup_soft_body_create(sup_world *world, const sup_soft_body_def *def, sup_soft_body *body,
                                sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(body, error);
    SUP_TRY(sup_registry_reserve(&world->soft_bodies, &world->def.allocator, error));
    sup_live_body *made = SUP_NEW_OWNER(&world->def.allocator, sup_live_body);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(host_mode, set_up(world, def, made, error));
    if (status != SUP_OK) {
        release(world, made);
        return status;
    }
    made->serial = ++world->last_serial;
    body->id = made->id = sup_registry_add(&world->soft_bodies, made);
    return SUP_OK;
}

sup_status sup_soft_body_destroy(sup_world *world, sup_soft_body body, sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    if (found->connector_count > 0)
        return SUP_FAIL(error, SUP_ERROR_IN_USE, "the soft body still has a connector or a grab");
    sup_registry_remove(&world->soft_bodies, body.id);
    release(world, found);
    return SUP_OK;
}

void sup_world_free_soft_bodies(sup_world *world) {
    for (uint32_t i = 0, count = sup_registry_list(&world->soft_bodies); i < count; i++)
        release(world, world->soft_bodies.objects[i]);
    sup_pool_free(&world->soft_bodies.pool);
    sup_islands_free(world);
}

sup_status sup_soft_body_read(sup_world *world, sup_soft_body body, sup_buffer positions,
                              sup_buffer normals, sup_error *error) {
    return sup_soft_body_read_relative(world, body, (sup_dvec3){0, 0, 0}, positions, normals,
                                       error);
}

sup_status sup_soft_body_read_relative(sup_world *world, sup_soft_body body, sup_dvec3 origin,
                                       sup_buffer positions, sup_buffer normals, sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    if (!isfinite(origin.x + origin.y + origin.z))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "origin is not finite");
    uint64_t host_mode = sup_float_mode_enter();
    sup_surroundings surroundings = sup_world_surroundings(world);
    sup_body_read(found, &surroundings, origin, positions, normals);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_soft_body_read_transforms(sup_world *world, sup_soft_body body,
                                         sup_transform *transforms, sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    SUP_REQUIRE(transforms, error);
    if (!found->pieces)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "only clones and rigid bodies have transforms");
    uint64_t host_mode = sup_float_mode_enter();
    sup_surroundings surroundings = sup_world_surroundings(world);
    sup_body_read_transforms(found, &surroundings, transforms);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_soft_body_get_topology(sup_world *world, sup_soft_body body, sup_topology *topology,
                                      sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    SUP_TRY(sup_check_size(topology, "sup_topology", SUP_SIZE_THROUGH(sup_topology, split_from),
                           sizeof *topology, error));
    sup_topology whole = sup_tearing_topology(found);
    sup_write_sized(topology, &whole);
    return SUP_OK;
}

sup_status sup_soft_body_set_transform(sup_world *world, sup_soft_body body,
                                       const sup_transform *transform, sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    return sup_pose_move(found->mount, transform, error);
}

sup_status sup_soft_body_teleport(sup_world *world, sup_soft_body body,
                                  const sup_transform *transform, sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    return sup_world_teleport(world, found->mount, transform, error);
}

sup_status sup_soft_body_set_suspended(sup_world *world, sup_soft_body body, bool suspended,
                                       sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    sup_pose_suspend(found->mount, suspended);
    return SUP_OK;
}

sup_status sup_world_allow_self_contact(sup_world *world, sup_live_body *body, sup_error *error) {
    if (!sup_rings_make(body))
        return SUP_FAIL_MEMORY(error);
    bool was = body->def.self_collision;
    body->def.self_collision = true;
    sup_status status = sup_islands_reserve(world, body, &body->island.reserved, error);
    body->def.self_collision = was;
    return status;
}

// A body that is to touch itself or to be carried needs more room.
static sup_status prepare_for(sup_world *world, sup_live_body *body, const sup_binding *binding,
                              sup_error *error) {
    SUP_TRY(sup_body_check_binding(body, binding, error));
    if (is_of_inertia(binding))
        return sup_carry_reserve(body, error);
    if (!binding || !binding->param || strcmp(binding->param, "self_collision") != 0 ||
        binding->to.constant[0] != 1)
        return SUP_OK;
    return sup_world_allow_self_contact(world, body, error);
}

sup_status sup_soft_body_set(sup_world *world, sup_soft_body body, const char *param, float value,
                             sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    SUP_TRY(
        prepare_for(world, found, &(sup_binding){.param = param, .to.constant = {value}}, error));
    return sup_driven_set(&found->params, param, value, error);
}

sup_status sup_soft_body_bind(sup_world *world, sup_soft_body body, const sup_binding *binding,
                              sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    SUP_TRY(prepare_for(world, found, binding, error));
    sup_map_resolver maps = sup_body_map_resolver(found);
    return sup_driven_bind(&found->params, binding, world_step_time(world), &maps,
                           &world->def.allocator, error);
}

static sup_status repaint(sup_world *world, sup_soft_body body, const sup_map *map,
                          sup_status (*paint)(sup_live_body *, const sup_map *, sup_error *),
                          sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    sup_world_refresh_pose(world);
    uint64_t host_mode = sup_float_mode_enter();
    bool was_free = !body_hangs(found);
    sup_status status = paint(found, map, error);
    if (was_free && body_hangs(found))
        sup_frame_take_hold(found);
    return leave_with(host_mode, status);
}

sup_status sup_soft_body_set_pin(sup_world *world, sup_soft_body body, const sup_map *pin,
                                 sup_error *error) {
    return repaint(world, body, pin, sup_pins_set, error);
}

sup_status sup_soft_body_set_mass_map(sup_world *world, sup_soft_body body, const sup_map *mass_map,
                                      sup_error *error) {
    return repaint(world, body, mass_map, sup_pins_set_masses, error);
}

sup_status sup_soft_body_set_rest_shapes(sup_world *world, sup_soft_body body,
                                         const sup_rest_shape *shapes, uint32_t count,
                                         sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    uint64_t host_mode = sup_float_mode_enter();
    return leave_with(host_mode, sup_rest_shapes_set(found, shapes, count, &world->skins,
                                                     world_step_time(world), error));
}

sup_status sup_soft_body_set_rest_weight(sup_world *world, sup_soft_body body, uint32_t index,
                                         float weight, sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    return sup_rest_shapes_set_weight(found, index, weight, error);
}

sup_status sup_soft_body_set_rest_positions(sup_world *world, sup_soft_body body, uint32_t index,
                                            sup_array positions, sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    return sup_rest_shapes_set_positions(found, index, positions, error);
}

sup_status sup_soft_body_reset(sup_world *world, sup_soft_body body, sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_world_refresh_pose(world);
    sup_world_reset_body(world, found);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_soft_body_is_asleep(sup_world *world, sup_soft_body body, bool *asleep,
                                   sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    SUP_REQUIRE(asleep, error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_matrix pose = frame_pose(found);
    // Pins follow their node in an update that has no step, too.
    *asleep = body_is_asleep(found) && matrices_equal(&pose, &found->mount->matrix) &&
              skinned_now(found) == skinned_at_step(found);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_soft_body_wake(sup_world *world, sup_soft_body body, sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    body_wake(found);
    return SUP_OK;
}

sup_status sup_soft_body_get_stats(sup_world *world, sup_soft_body body, sup_soft_body_stats *stats,
                                   sup_error *error) {
    sup_live_body *found;
    SUP_TRY(sup_world_find_body(world, body, &found, error));
    SUP_TRY(sup_check_size(stats, "sup_soft_body_stats",
                           SUP_SIZE_THROUGH(sup_soft_body_stats, pin_center), sizeof *stats,
                           error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_surroundings surroundings = sup_world_surroundings(world);
    sup_soft_body_stats whole = sup_body_measure(found, &surroundings);
    sup_write_sized(stats, &whole);
    return leave_with(host_mode, SUP_OK);
}
