#include "io/scene/collider_meshes.h"

#include "io/model/posing.h"
#include "io/scene/body_mesh.h"
#include "io/scene/meshes.h"
#include "io/scene/names.h"
#include "io/scene/skins.h"
#include <stdlib.h>

// Bodies are read after colliders, so this looks ahead. Release with free().
static bool *find_simulated_nodes(const scene_loader *loader) {
    bool *is_simulated = IO_ALLOCATE(bool, loader->node_count);
    const json_t *bodies = json_object_get(loader->root->json, "soft_bodies");
    for (size_t i = 0; i < json_array_size(bodies); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(bodies, i), "node"));
        uint32_t node = name ? scene_look_up_node(loader, name) : IO_NONE;
        if (node < loader->node_count)
            is_simulated[node] = true;
    }
    return is_simulated;
}

// A hidden mesh is left out, unless the whole is hidden. `is_simulated` may be null. Returns how
// many there are.
static uint32_t list_model_meshes(const scene_loader *loader, uint32_t top,
                                  const bool *is_simulated, uint32_t *list) {
    const io_node *nodes = loader->scene->stage.nodes;
    bool *is_below = IO_ALLOCATE(bool, loader->node_count);
    is_below[top] = true;
    uint32_t count = 0;
    for (uint32_t i = top + 1; i < loader->node_count; i++) {
        is_below[i] = loader->nodes[i].owner != IO_NONE && nodes[i].parent != IO_NONE &&
                      is_below[nodes[i].parent];
        if (is_below[i] && nodes[i].mesh != IO_NONE && !(is_simulated && is_simulated[i]) &&
            loader->scene->stage.meshes[nodes[i].mesh].face_count > 0 &&
            (!nodes[i].hidden || nodes[top].hidden))
            list[count++] = i;
    }
    free(is_below);
    return count;
}

uint32_t *scene_collider_nodes(scene_loader *loader, const scene_value *entry, uint32_t node,
                               const bool *const *pinned_parts) {
    const scene_value *value = scene_member(entry, "node");
    uint32_t *list = IO_ALLOCATE(uint32_t, loader->node_count + 1), count = 0;
    bool *is_simulated = find_simulated_nodes(loader);
    for (uint32_t i = 0; pinned_parts && i < loader->node_count; i++)
        is_simulated[i] &= !pinned_parts[i];
    if (loader->scene->stage.nodes[node].mesh == IO_NONE)
        count = list_model_meshes(loader, node, is_simulated, list);
    if (count == 0 && loader->scene->stage.nodes[node].mesh == IO_NONE &&
        list_model_meshes(loader, node, NULL, list) > 0) {
        scene_error(loader->reader, value,
                    "every mesh of it is a soft body, so none is left for a collider%s",
                    pinned_parts
                        ? "; one counts only if its \"pin\" holds over a quarter of its faces"
                        : "");
    } else if (count == 0 && scene_node_has_mesh(loader, value, node)) {
        list[count++] = node;
        if (is_simulated[node])
            scene_warn(loader->reader, value,
                       "this collider stays with the node, and not with the soft body that starts "
                       "there; bodies need no collider to touch each other");
    }
    list[count] = IO_NONE;
    free(is_simulated);
    return list;
}

static bool follow_skin(scene_loader *loader, const scene_value *value, uint32_t node,
                        const io_mesh *mesh, sup_skin *skin) {
    sup_morph *morphs = IO_ARENA_NEW(&loader->reader->arena, sup_morph, mesh->morph_count);
    for (uint32_t i = 0; i < mesh->morph_count; i++)
        morphs[i].positions.data = mesh->morphs[i].positions;
    sup_skinned_mesh view = {.vertex_count = mesh->vertex_count,
                             .positions = {mesh->positions, 0},
                             .morphs = morphs,
                             .morph_count = mesh->morph_count};
    if (io_model_node_skin(&loader->scene->stage, node)) {
        view.influences = mesh->influences;
        view.joints = mesh->joints;
        view.weights = mesh->weights;
    }
    return scene_create_skin(loader, value, node, &view, skin);
}

bool scene_take_collider_mesh(scene_loader *loader, const scene_value *value, uint32_t node,
                              sup_collider_def *def) {
    scene_reader *reader = loader->reader;
    io_model *stage = &loader->scene->stage;
    io_mesh mesh = stage->meshes[stage->nodes[node].mesh];
    if (!scene_count_vertices(loader, value, mesh.vertex_count))
        return false;
    if (def->shape == SUP_COLLIDER_MESH && mesh.face_count == 0)
        return SCENE_FAIL(reader, value, "the mesh has no faces");
    bool is_posed = io_model_node_skin(stage, node) || mesh.morph_count > 0;
    if (is_posed && def->shape == SUP_COLLIDER_MESH &&
        !follow_skin(loader, value, node, &mesh, &def->skin))
        return false;
    sup_error error;
    if (is_posed && def->shape == SUP_COLLIDER_CONVEX &&
        !scene_pose_mesh(loader->scene, node, &mesh, &error))
        return SCENE_FAIL(reader, value, "%s", error.message);
    sup_mesh view = io_mesh_view(&mesh);
    def->mesh = io_arena_copy(&reader->arena, &view, 1, sizeof view);
    return true;
}
