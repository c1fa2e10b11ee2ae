// What a player takes on trust: that every index leads somewhere, and that each mesh has room for
// what is read into it.
#include "scene/scene.h"

static bool is_optional(const sup_scene *scene, sup_record_kind kind, uint32_t index) {
    return index == SUP_NO_INDEX || index < stage_count(scene, kind);
}

static bool are_nodes(const sup_scene *scene, const uint32_t *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i] >= stage_count(scene, SUP_RECORD_SCENE_NODE))
            return false;
    return true;
}

static bool material_fits(const sup_scene *scene, const sup_scene_material *material) {
    return is_optional(scene, SUP_RECORD_SCENE_TEXTURE, material->color_texture) &&
           is_optional(scene, SUP_RECORD_SCENE_TEXTURE, material->emission_texture) &&
           is_optional(scene, SUP_RECORD_SCENE_TEXTURE, material->metallic_roughness_texture) &&
           is_optional(scene, SUP_RECORD_SCENE_TEXTURE, material->normal_texture);
}

// Leaves how many joints its skin must have in `joints_needed`.
static bool mesh_fits(const sup_scene *scene, const sup_scene_mesh *mesh, uint32_t *joints_needed) {
    for (size_t i = 0; i < (size_t)mesh->vertex_count * mesh->influences; i++)
        *joints_needed = mesh->joints[i] >= *joints_needed ? mesh->joints[i] + 1U : *joints_needed;
    for (uint32_t i = 0; i < mesh->part_count; i++)
        if (!is_optional(scene, SUP_RECORD_SCENE_MATERIAL, mesh->parts[i].material))
            return false;
    return true;
}

static bool node_fits(const sup_scene *scene, uint32_t index, uint32_t morph_count,
                      const uint32_t *joints_needed) {
    const sup_scene_node *node = sup_scene_node_at(scene, index);
    const sup_scene_mesh *mesh = sup_scene_mesh_at(scene, node->mesh);
    const sup_scene_skin *skin = sup_scene_skin_at(scene, node->skin);
    return (node->parent == SUP_NO_INDEX || node->parent < index) &&
           (mesh || node->mesh == SUP_NO_INDEX) && (skin || node->skin == SUP_NO_INDEX) &&
           morph_count == (mesh ? mesh->morph_count : 0) &&
           (!mesh || !skin || joints_needed[node->mesh] <= skin->joint_count);
}

static bool object_fits(const sup_scene *scene, const sup_scene_object *object,
                        uint32_t vertex_count) {
    for (uint32_t i = 0; i < object->look_count; i++)
        if (!is_optional(scene, SUP_RECORD_SCENE_TEXTURE, object->looks[i].texture) ||
            !is_optional(scene, SUP_RECORD_SCENE_MESH, object->looks[i].mesh))
            return false;
    if (!is_optional(scene, SUP_RECORD_SCENE_NODE, object->node) ||
        !are_nodes(scene, object->joints, object->joint_count))
        return false;
    if (object->kind > SUP_OBJECT_DEFORMER)
        return object->mesh == SUP_NO_INDEX && object->piece_mesh == SUP_NO_INDEX;
    const sup_scene_mesh *mesh = sup_scene_mesh_at(scene, object->mesh);
    return mesh && mesh->vertex_count == vertex_count && object->node != SUP_NO_INDEX &&
           (object->mode == SUP_MODE_SOFT ? object->piece_mesh == SUP_NO_INDEX
                                          : sup_scene_mesh_at(scene, object->piece_mesh) != NULL) &&
           (object->kind != SUP_OBJECT_DEFORMER ||
            (object->joint_count >= 1 && object->joint_count <= 2));
}

// Nodes come last, as they need what is found of the meshes. Returns the first that does not fit,
// or else the number of records.
static uint32_t find_misfit(const sup_scene *scene, uint32_t *joints_needed) {
    uint32_t counts[SUP_RECORD_KINDS] = {0};
    for (uint32_t place = 0; place < scene->entry_count; place++) {
        const sup_entry *entry = &scene->entries[place];
        uint32_t i = counts[entry->kind]++;
        const sup_scene_skin *skin = sup_scene_skin_at(scene, i);
        if ((entry->kind == SUP_RECORD_SCENE_MATERIAL &&
             !material_fits(scene, sup_scene_material_at(scene, i))) ||
            (entry->kind == SUP_RECORD_SCENE_MESH &&
             !mesh_fits(scene, sup_scene_mesh_at(scene, i), &joints_needed[i])) ||
            (entry->kind == SUP_RECORD_SCENE_SKIN &&
             !are_nodes(scene, skin->joints, skin->joint_count)) ||
            (entry->kind == SUP_RECORD_SCENE_OBJECT &&
             !object_fits(scene, sup_scene_object_at(scene, i), entry->extent)) ||
            (entry->kind == SUP_RECORD_SCENE_VIEW &&
             !is_optional(scene, SUP_RECORD_SCENE_NODE, sup_scene_get_view(scene)->follow)))
            return place;
    }
    for (uint32_t place = 0, i = 0; place < scene->entry_count; place++)
        if (scene->entries[place].kind == SUP_RECORD_NODE &&
            !node_fits(scene, i++, scene->entries[place].extent, joints_needed))
            return place;
    return scene->entry_count;
}

sup_status sup_scene_check_stage(const sup_scene *scene, sup_error *error) {
    sup_pool scratch = sup_pool_make(&scene->pool.allocator);
    uint32_t *joints_needed =
        SUP_TAKE(&scratch, uint32_t, stage_count(scene, SUP_RECORD_SCENE_MESH));
    if (!joints_needed)
        return SUP_FAIL_MEMORY(error);
    uint32_t place = find_misfit(scene, joints_needed);
    sup_pool_free(&scratch);
    if (place == scene->entry_count)
        return SUP_OK;
    return sup_scene_blame(
        scene, place,
        SUP_FAIL(error, SUP_ERROR_BAD_DATA, "it refers to what is missing, or of another size"),
        error);
}
