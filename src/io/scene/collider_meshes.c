#include "io/scene/collider_meshes.h"

#include "io/model/posing.h"
#include "io/scene/body_mesh.h"
#include "io/scene/meshes.h"
#include "io/scene/names.h"
#include "io/scene/node_lists.h"
#include "io/scene/skins.h"
#include <stdlib.h>

// Bodies are read after colliders, so this looks ahead.
static void find_simulated_nodes(scene_loader *loader) {
    loader->is_simulated = IO_ARENA_NEW(&loader->reader->arena, bool, loader->node_count);
    const json_t *bodies = json_object_get(loader->root->json, "soft_bodies");
    for (size_t i = 0; i < json_array_size(bodies); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(bodies, i), "node"));
        uint32_t node = name ? scene_look_up_node(loader, name) : IO_NONE;
        if (node < loader->node_count)
            loader->is_simulated[node] = true;
    }
}

static bool is_simulated(const scene_loader *loader, uint32_t node,
                         const bool *const *pinned_parts) {
    return loader->is_simulated[node] && !(pinned_parts && pinned_parts[node]);
}

// With room for one more, and for two if it is empty. A hidden mesh is left out, unless the whole
// is hidden.
static scene_node_list list_model_meshes(const scene_loader *loader, uint32_t top) {
    const io_node *nodes = loader->scene->stage.nodes;
    scene_node_list below = scene_list_below(loader, &top, 1);
    scene_node_list meshes = {IO_ALLOCATE(uint32_t, below.count + 1), 0};
    bool *is_part = IO_ALLOCATE(bool, below.count);
    is_part[0] = nodes[top].mesh == IO_NONE;
    for (uint32_t i = 1; i < below.count; i++) {
        const io_node *node = &nodes[below.nodes[i]];
        is_part[i] = loader->nodes[below.nodes[i]].owner != IO_NONE &&
                     is_part[scene_place_among(below, node->parent)];
        if (is_part[i] && node->mesh != IO_NONE &&
            loader->scene->stage.meshes[node->mesh].face_count > 0 &&
            (!node->hidden || nodes[top].hidden))
            meshes.nodes[meshes.count++] = below.nodes[i];
    }
    free(is_part);
    free(below.nodes);
    return meshes;
}

uint32_t *scene_collider_nodes(scene_loader *loader, const scene_value *entry, uint32_t node,
                               const bool *const *pinned_parts) {
    const scene_value *value = scene_member(entry, "node");
    if (!loader->is_simulated)
        find_simulated_nodes(loader);
    scene_node_list meshes = list_model_meshes(loader, node);
    uint32_t *list = meshes.nodes, count = 0;
    for (uint32_t i = 0; i < meshes.count; i++)
        if (!is_simulated(loader, list[i], pinned_parts))
            list[count++] = list[i];
    if (count == 0 && meshes.count > 0) {
        scene_error(loader->reader, value,
                    "every mesh of it is a soft body, so none is left for a collider%s",
                    pinned_parts
                        ? "; one counts only if its \"pin\" holds over a quarter of its faces"
                        : "");
    } else if (count == 0 && scene_node_has_mesh(loader, value, node)) {
        list[count++] = node;
        if (is_simulated(loader, node, pinned_parts))
            scene_warn(loader->reader, value,
                       "this collider stays with the node, and not with the soft body that starts "
                       "there; bodies need no collider to touch each other");
    }
    list[count] = IO_NONE;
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
