// The public calls on colliders.
#include "cook/collider_mesh.h"
#include "core/error.h"
#include "core/float_mode.h"
#include "world/world.h"

static sup_status find(sup_world *world, sup_collider handle, sup_live_collider **collider,
                       sup_error *error) {
    SUP_REQUIRE(world, error);
    *collider = sup_registry_find(&world->colliders, handle.id);
    if (!*collider)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "the collider was destroyed, or never made");
    return SUP_OK;
}

static void release(sup_world *world, sup_live_collider *collider) {
    if (collider->leaf)
        sup_broad_remove(&world->broad, collider->leaf);
    if (collider->mount)
        sup_pose_remove_node(&world->pose, collider->mount);
    if (collider->deformation && collider->deformation->skin)
        collider->deformation->skin->users--;
    sup_driven_free(&collider->params);
    sup_pool_free(&collider->pool);
}

static sup_status set_up(sup_world *world, const sup_collider_def *given,
                         sup_live_collider *collider, sup_error *error) {
    sup_collider_def *def = &collider->def;
    const sup_allocator *allocator = &world->def.allocator;
    collider->params = (sup_driven){.table = &sup_collider_table, .def = def};
    SUP_TRY(sup_def_adopt(&sup_collider_table, given, def, error));
    SUP_TRY(sup_driven_bind_all(&collider->params, def->bindings, def->binding_count,
                                world_step_time(world), NULL, allocator, error));
    def->bindings = NULL;
    def->binding_count = 0;
    SUP_TRY(sup_collider_check(def, error));
    sup_live_skin *skin = NULL;
    if (def->skin.id)
        SUP_TRY(sup_live_skin_find(&world->skins, def->skin, &skin, error));
    SUP_TRY(sup_cook_collider(collider, skin, error));
    def->mesh = NULL;
    def->heightfield.heights = NULL;
    sup_world_refresh_pose(world);
    sup_pose_node *mount;
    SUP_TRY(sup_pose_add_mount(&world->pose, def->node, &def->transform, allocator, &mount, error));
    collider->mount = mount;
    mount->collider = collider;
    sup_collider_settle(collider, &world->broad);
    return SUP_OK;
}

sup_status sup_collider_create(sup_world *world, const sup_collider_def *def,
                               sup_collider *collider, sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(collider, error);
    SUP_TRY(sup_registry_reserve(&world->colliders, &world->def.allocator, error));
    if (!sup_broad_reserve(&world->broad, &world->def.allocator))
        return SUP_FAIL_MEMORY(error);
    sup_live_collider *made = SUP_NEW_OWNER(&world->def.allocator, sup_live_collider);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    made->serial = world->last_serial + 1;
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(host_mode, set_up(world, def, made, error));
    world->last_serial += status == SUP_OK;
    if (status == SUP_OK)
        collider->id = made->id = sup_registry_add(&world->colliders, made);
    else
        release(world, made);
    return status;
}

sup_status sup_collider_destroy(sup_world *world, sup_collider collider, sup_error *error) {
    sup_live_collider *found;
    SUP_TRY(find(world, collider, &found, error));
    sup_registry_remove(&world->colliders, collider.id);
    release(world, found);
    return SUP_OK;
}

void sup_world_free_colliders(sup_world *world) {
    for (uint32_t i = 0, count = sup_registry_list(&world->colliders); i < count; i++)
        release(world, world->colliders.objects[i]);
    sup_pool_free(&world->colliders.pool);
    sup_pool_free(&world->broad.pool);
}

sup_status sup_collider_set_transform(sup_world *world, sup_collider collider,
                                      const sup_transform *transform, sup_error *error) {
    sup_live_collider *found;
    SUP_TRY(find(world, collider, &found, error));
    return sup_pose_move(found->mount, transform, error);
}

sup_status sup_collider_set_positions(sup_world *world, sup_collider collider, sup_array positions,
                                      sup_error *error) {
    sup_live_collider *found;
    SUP_TRY(find(world, collider, &found, error));
    if (!found->def.deforms)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the collider was not made with `deforms`");
    sup_pose_wake(found->mount);
    uint64_t host_mode = sup_float_mode_enter();
    return leave_with(host_mode,
                      sup_deformation_aim(found->deformation, &found->mesh, positions, error));
}

sup_status sup_collider_teleport(sup_world *world, sup_collider collider,
                                 const sup_transform *transform, sup_error *error) {
    sup_live_collider *found;
    SUP_TRY(find(world, collider, &found, error));
    return sup_world_teleport(world, found->mount, transform, error);
}

sup_status sup_collider_set(sup_world *world, sup_collider collider, const char *param, float value,
                            sup_error *error) {
    sup_live_collider *found;
    SUP_TRY(find(world, collider, &found, error));
    sup_pose_wake(found->mount);
    return sup_driven_set(&found->params, param, value, error);
}

sup_status sup_collider_bind(sup_world *world, sup_collider collider, const sup_binding *binding,
                             sup_error *error) {
    sup_live_collider *found;
    SUP_TRY(find(world, collider, &found, error));
    sup_pose_wake(found->mount);
    return sup_driven_bind(&found->params, binding, world_step_time(world), NULL,
                           &world->def.allocator, error);
}

sup_status sup_collider_set_collides_with(sup_world *world, sup_collider collider, uint32_t layers,
                                          sup_error *error) {
    sup_live_collider *found;
    SUP_TRY(find(world, collider, &found, error));
    found->def.collides_with = layers;
    return SUP_OK;
}

sup_status sup_collider_get_impulse(sup_world *world, sup_collider collider,
                                    sup_collider_impulse *impulse, sup_error *error) {
    sup_live_collider *found;
    SUP_TRY(find(world, collider, &found, error));
    SUP_REQUIRE(impulse, error);
    uint64_t host_mode = sup_float_mode_enter();
    *impulse =
        (sup_collider_impulse){.duration = (float)world->update_steps / world->def.step_rate};
    if (found->impulse_update == world->update_count) {
        impulse->linear = dv3_round(found->impulse);
        impulse->angular = dv3_round(found->moment);
    }
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_collider_get_def(sup_world *world, sup_collider collider, sup_collider_def *def,
                                sup_error *error) {
    const sup_def_table *table = &sup_collider_table;
    sup_live_collider *found;
    SUP_TRY(find(world, collider, &found, error));
    SUP_TRY(sup_check_size(def, table->name, table->first_size, table->size, error));
    found->def.transform = found->mount->local;
    sup_write_sized(def, &found->def);
    return SUP_OK;
}
