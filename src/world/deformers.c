// The public calls on deformers.
#include "world/deformers.h"

#include "cook/deformer/cook.h"
#include "core/float_mode.h"
#include "world/host.h"

static sup_status find(sup_world *world, sup_deformer handle, sup_live_deformer **deformer,
                       sup_error *error) {
    SUP_REQUIRE(world, error);
    *deformer = sup_registry_find(&world->deformers, handle.id);
    if (!*deformer)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "the deformer was destroyed, or never made");
    return SUP_OK;
}

sup_status sup_world_find_deformer(sup_world *world, sup_deformer handle,
                                   sup_live_deformer **deformer, sup_error *error) {
    SUP_TRY(find(world, handle, deformer, error));
    sup_world_refresh_pose(world);
    return SUP_OK;
}

static void release(sup_live_deformer *deformer) {
    sup_deform_unbind(deformer);
    sup_pool_free(&deformer->pool);
}

static sup_status set_up(sup_world *world, const sup_deformer_def *given,
                         sup_live_deformer *deformer, sup_error *error) {
    sup_deformer_def def;
    SUP_TRY(sup_def_adopt(&sup_deformer_table, given, &def, error));
    deformer->method = def.method;
    sup_world_refresh_pose(world);
    SUP_TRY(sup_deform_bind(deformer, &def, &world->pose, error));
    return sup_cook_deformer(&def, &deformer->pool, &deformer->mesh, error);
}

sup_status sup_deformer_create(sup_world *world, const sup_deformer_def *def,
                               sup_deformer *deformer, sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(deformer, error);
    SUP_TRY(sup_registry_reserve(&world->deformers, &world->def.allocator, error));
    sup_live_deformer *made = SUP_NEW_OWNER(&world->def.allocator, sup_live_deformer);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(host_mode, set_up(world, def, made, error));
    if (status == SUP_OK)
        deformer->id = sup_registry_add(&world->deformers, made);
    else
        release(made);
    return status;
}

sup_status sup_deformer_destroy(sup_world *world, sup_deformer deformer, sup_error *error) {
    sup_live_deformer *found;
    SUP_TRY(find(world, deformer, &found, error));
    sup_registry_remove(&world->deformers, deformer.id);
    release(found);
    return SUP_OK;
}

void sup_world_free_deformers(sup_world *world) {
    for (uint32_t i = 0, count = sup_registry_list(&world->deformers); i < count; i++)
        release(world->deformers.objects[i]);
    sup_pool_free(&world->deformers.pool);
}

sup_status sup_deformer_set_transform(sup_world *world, sup_deformer deformer,
                                      const sup_transform *transform, sup_error *error) {
    sup_live_deformer *found;
    SUP_TRY(find(world, deformer, &found, error));
    return sup_pose_move(found->mount, transform, error);
}

sup_status sup_deformer_read(sup_world *world, sup_deformer deformer, sup_buffer positions,
                             sup_buffer normals, sup_buffer tangents, sup_error *error) {
    return sup_deformer_read_relative(world, deformer, (sup_dvec3){0, 0, 0}, positions, normals,
                                      tangents, error);
}

sup_status sup_deformer_read_relative(sup_world *world, sup_deformer deformer, sup_dvec3 origin,
                                      sup_buffer positions, sup_buffer normals, sup_buffer tangents,
                                      sup_error *error) {
    sup_live_deformer *found;
    SUP_TRY(sup_world_find_deformer(world, deformer, &found, error));
    SUP_TRY(check_position("origin", origin, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_deform_read(found, world->def.isa, &world->def.scheduler, origin, positions, normals,
                    tangents);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_deformer_read_attributes(sup_world *world, sup_deformer deformer,
                                        const sup_deformer_attributes *attributes,
                                        sup_error *error) {
    sup_live_deformer *found;
    SUP_TRY(find(world, deformer, &found, error));
    SUP_TRY(sup_check_size(attributes, "sup_deformer_attributes",
                           SUP_SIZE_THROUGH(sup_deformer_attributes, second_gradients),
                           sizeof *attributes, error));
    sup_deformer_attributes whole = {.size = sizeof whole};
    sup_read_sized(&whole, attributes);
    uint64_t host_mode = sup_float_mode_enter();
    sup_deform_read_attributes(&found->mesh, &whole);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_deformer_get_pose(sup_world *world, sup_deformer deformer, sup_deformer_pose *pose,
                                 sup_error *error) {
    sup_live_deformer *found;
    SUP_TRY(sup_world_find_deformer(world, deformer, &found, error));
    SUP_TRY(sup_check_size(pose, "sup_deformer_pose", SUP_SIZE_THROUGH(sup_deformer_pose, duals),
                           sizeof *pose, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_deformer_pose whole = sup_deform_pose(found);
    sup_write_sized(pose, &whole);
    return leave_with(host_mode, SUP_OK);
}
