// Answers questions about a loaded scene.
#include "scene/scene.h"

#include <string.h>

void sup_scene_destroy(sup_scene *scene) {
    if (!scene)
        return;
    for (uint32_t i = 0; i < scene->entry_count; i++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it was an address
        void *asset = (void *)(uintptr_t)scene->entries[i].id;
        if (scene->entries[i].kind == SUP_RECORD_SOFT_ASSET)
            sup_soft_asset_destroy(asset);
        else if (scene->entries[i].kind == SUP_RECORD_CHAIN_ASSET)
            sup_chain_asset_destroy(asset);
    }
    sup_pool_free(&scene->pool);
}

sup_status sup_scene_get_world_def(const sup_scene *scene, sup_world_def *def, sup_error *error) {
    SUP_REQUIRE(scene, error);
    SUP_TRY(sup_check_size(def, "sup_world_def", SUP_SIZE_THROUGH(sup_world_def, bindings),
                           sizeof *def, error));
    sup_world_def whole = scene->world;
    whole.max_steps = def->max_steps;
    whole.isa = def->isa;
    whole.allocator = def->allocator;
    whole.scheduler = def->scheduler;
    sup_write_sized(def, &whole);
    return SUP_OK;
}

static const void *item_at(const sup_scene *scene, sup_record_kind kind, uint32_t index) {
    if (!scene || index >= stage_count(scene, kind))
        return NULL;
    const sup_stage_list *list = &scene->stage[kind - SUP_RECORD_SCENE_TEXTURE];
    return list->items + (size_t)index * list->size;
}

const sup_scene_view *sup_scene_get_view(const sup_scene *scene) {
    return item_at(scene, SUP_RECORD_SCENE_VIEW, 0);
}

const sup_scene_node *sup_scene_node_at(const sup_scene *scene, uint32_t index) {
    return item_at(scene, SUP_RECORD_SCENE_NODE, index);
}

const sup_scene_mesh *sup_scene_mesh_at(const sup_scene *scene, uint32_t index) {
    return item_at(scene, SUP_RECORD_SCENE_MESH, index);
}

const sup_scene_skin *sup_scene_skin_at(const sup_scene *scene, uint32_t index) {
    return item_at(scene, SUP_RECORD_SCENE_SKIN, index);
}

const sup_scene_texture *sup_scene_texture_at(const sup_scene *scene, uint32_t index) {
    return item_at(scene, SUP_RECORD_SCENE_TEXTURE, index);
}

const sup_scene_material *sup_scene_material_at(const sup_scene *scene, uint32_t index) {
    return item_at(scene, SUP_RECORD_SCENE_MATERIAL, index);
}

const sup_scene_object *sup_scene_object_at(const sup_scene *scene, uint32_t index) {
    return item_at(scene, SUP_RECORD_SCENE_OBJECT, index);
}

uint32_t sup_scene_find_node(const sup_scene *scene, const char *name) {
    const sup_scene_node *node;
    for (uint32_t i = 0; name && (node = sup_scene_node_at(scene, i)) != NULL; i++)
        if (strcmp(node->name, name) == 0)
            return i;
    return SUP_NO_INDEX;
}

uint32_t sup_scene_find_object(const sup_scene *scene, const char *name) {
    const sup_scene_object *object;
    for (uint32_t i = 0; name && (object = sup_scene_object_at(scene, i)) != NULL; i++)
        if (strcmp(object->name, name) == 0)
            return i;
    return SUP_NO_INDEX;
}

uint32_t sup_scene_recooked_count(const sup_scene *scene) {
    return scene ? scene->recooked_count : 0;
}
