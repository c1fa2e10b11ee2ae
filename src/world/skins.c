// The public calls on skins.
#include "core/error.h"
#include "core/float_mode.h"
#include "world/world.h"

sup_status sup_skin_create(sup_world *world, const sup_skin_def *def, sup_skin *skin,
                           sup_error *error) {
    sup_skin_def whole;
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(skin, error);
    SUP_TRY(sup_def_adopt(&sup_skin_table, def, &whole, error));
    SUP_TRY(sup_registry_reserve(&world->skins, &world->def.allocator, error));
    sup_live_skin *made = SUP_NEW_OWNER(&world->def.allocator, sup_live_skin);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    sup_world_refresh_pose(world);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = sup_live_skin_build(made, &whole, &world->pose, error);
    if (status == SUP_OK)
        skin->id = sup_registry_add(&world->skins, made);
    else
        sup_live_skin_release(made);
    return leave_with(host_mode, status);
}

sup_status sup_skin_destroy(sup_world *world, sup_skin skin, sup_error *error) {
    sup_live_skin *found;
    SUP_REQUIRE(world, error);
    SUP_TRY(sup_live_skin_find(&world->skins, skin, &found, error));
    if (found->users > 0)
        return SUP_FAIL(error, SUP_ERROR_IN_USE, "the skin is still in use");
    sup_registry_remove(&world->skins, skin.id);
    sup_live_skin_release(found);
    return SUP_OK;
}

void sup_world_free_skins(sup_world *world) {
    for (uint32_t i = 0, count = sup_registry_list(&world->skins); i < count; i++)
        sup_live_skin_release(world->skins.objects[i]);
    sup_pool_free(&world->skins.pool);
}
