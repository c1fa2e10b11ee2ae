// The public calls on force fields.
#include "core/error.h"
#include "core/float_mode.h"
#include "pose/field.h"
#include "world/host.h"
#include "world/world.h"

#define ROW(field, type) SUP_ROW(sup_force_field_def, field, type)

static const char *const kinds[] = {"directional", "radial", "vortex", NULL};

// clang-format off
static const sup_param rows[] = {
    {ROW(kind, ENUM), SUP_PARAM_LIVE, "", 0, 2, {0}, kinds,
     "Whether it pushes along its direction, away from its origin, or round its direction"},
    {ROW(direction, VEC3), SUP_KEYABLE, "", -1e6F, 1e6F, {0, 1, 0}, NULL,
     "The way that it pushes, or the axis of a vortex"},
    {ROW(strength, FLOAT), SUP_KEYABLE, "m/s²", -1e6F, 1e6F, {10}, NULL,
     "The acceleration that it gives; negative for the other way"},
    {ROW(radius, FLOAT), SUP_KEYABLE, "m", 0, 1e6F, {0}, NULL,
     "How far it reaches from its origin; 0 fills the world"},
    {ROW(falloff, FLOAT), SUP_KEYABLE, "", 0, 1, {1}, NULL,
     "The outer share of the radius, over which it fades smoothly to 0"},
};
// clang-format on

const sup_def_table sup_force_field_table = {"sup_force_field_def",
                                             sizeof(sup_force_field_def),
                                             SUP_SIZE_THROUGH(sup_force_field_def, bindings),
                                             offsetof(sup_force_field_def, transform),
                                             SUP_ROWS(rows),
                                             offsetof(sup_force_field_def, layers)};

void sup_force_fields_begin_step(sup_world *world, double time) {
    for (uint32_t i = 0, count = sup_registry_list(&world->force_fields); i < count; i++) {
        sup_live_field *field = world->force_fields.objects[i];
        sup_driven_update(&field->params, time);
        sup_field_place(field);
    }
}

static sup_status find(sup_world *world, sup_force_field handle, sup_live_field **field,
                       sup_error *error) {
    SUP_REQUIRE(world, error);
    *field = sup_registry_find(&world->force_fields, handle.id);
    if (!*field)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE,
                        "the force field was destroyed, or never made");
    return SUP_OK;
}

static void release(sup_world *world, sup_live_field *field) {
    if (field->mount)
        sup_pose_remove_node(&world->pose, field->mount);
    sup_driven_free(&field->params);
    sup_pool_free(&field->pool);
}

static sup_status set_up(sup_world *world, const sup_force_field_def *given, sup_live_field *field,
                         sup_error *error) {
    sup_force_field_def *def = &field->def;
    const sup_allocator *allocator = &world->def.allocator;
    field->params = (sup_driven){.table = &sup_force_field_table, .def = def};
    SUP_TRY(sup_def_adopt(&sup_force_field_table, given, def, error));
    SUP_TRY(sup_driven_bind_all(&field->params, def->bindings, def->binding_count,
                                world_step_time(world), NULL, allocator, error));
    sup_world_refresh_pose(world);
    sup_pose_node *mount;
    SUP_TRY(sup_pose_add_mount(&world->pose, def->node, &def->transform, allocator, &mount, error));
    field->mount = mount;
    sup_field_place(field);
    return SUP_OK;
}

sup_status sup_force_field_create(sup_world *world, const sup_force_field_def *def,
                                  sup_force_field *field, sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(field, error);
    SUP_TRY(sup_registry_reserve(&world->force_fields, &world->def.allocator, error));
    sup_live_field *made = SUP_NEW_OWNER(&world->def.allocator, sup_live_field);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(host_mode, set_up(world, def, made, error));
    if (status == SUP_OK)
        field->id = sup_registry_add(&world->force_fields, made);
    else
        release(world, made);
    return status;
}

sup_status sup_force_field_destroy(sup_world *world, sup_force_field field, sup_error *error) {
    sup_live_field *found;
    SUP_TRY(find(world, field, &found, error));
    sup_registry_remove(&world->force_fields, field.id);
    release(world, found);
    return SUP_OK;
}

void sup_world_free_force_fields(sup_world *world) {
    for (uint32_t i = 0, count = sup_registry_list(&world->force_fields); i < count; i++)
        release(world, world->force_fields.objects[i]);
    sup_pool_free(&world->force_fields.pool);
}

sup_status sup_force_field_set_transform(sup_world *world, sup_force_field field,
                                         const sup_transform *transform, sup_error *error) {
    sup_live_field *found;
    SUP_TRY(find(world, field, &found, error));
    return sup_pose_move(found->mount, transform, error);
}

sup_status sup_force_field_set(sup_world *world, sup_force_field field, const char *param,
                               float value, sup_error *error) {
    sup_live_field *found;
    SUP_TRY(find(world, field, &found, error));
    return sup_driven_set(&found->params, param, value, error);
}

sup_status sup_force_field_bind(sup_world *world, sup_force_field field, const sup_binding *binding,
                                sup_error *error) {
    sup_live_field *found;
    SUP_TRY(find(world, field, &found, error));
    return sup_driven_bind(&found->params, binding, world_step_time(world), NULL,
                           &world->def.allocator, error);
}
