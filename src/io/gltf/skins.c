#include "io/gltf/accessors.h"
#include "io/gltf/matrix.h"

static bool read_inverse_binds(gltf_item reference, io_skin *skin) {
    if (!gltf_is_set(reference)) {
        for (uint32_t j = 0; j < skin->joint_count; j++)
            skin->inverse_binds[j] = sup_matrix_identity();
        return true;
    }
    gltf_accessor accessor;
    if (!gltf_open_accessor(reference, GLTF_MAT4, &accessor))
        return false;
    if (accessor.count < skin->joint_count)
        return GLTF_FAIL(reference, "its accessor has %u matrices, but the skin has %u joints",
                         accessor.count, skin->joint_count);
    const float *numbers = gltf_copy_floats(&accessor);
    for (size_t j = 0; numbers && j < skin->joint_count; j++)
        skin->inverse_binds[j] = gltf_matrix(numbers + 16 * j);
    return numbers != NULL;
}

static bool read_skin(gltf_item item, io_skin *skin) {
    gltf_item joints = gltf_member(item, "joints");
    io_arena *arena = &item.reader->model->arena;
    uint32_t count = gltf_length(joints);
    if (count == 0)
        return GLTF_FAIL(joints, "expected an array of one or more nodes");
    *skin = (io_skin){gltf_copy_text(gltf_member(item, "name")), count,
                      IO_ARENA_NEW(arena, uint32_t, count), IO_ARENA_NEW(arena, sup_matrix, count)};
    for (uint32_t j = 0, node = 0; j < count; j++) {
        if (!gltf_require_index(gltf_element(joints, j), "nodes", &node))
            return false;
        skin->joints[j] = item.reader->model_nodes[node];
    }
    return read_inverse_binds(gltf_member(item, "inverseBindMatrices"), skin);
}

static uint32_t highest_joint(const io_mesh *mesh) {
    uint32_t highest = 0;
    for (size_t i = 0; i < (size_t)mesh->influences * mesh->vertex_count; i++)
        if (mesh->joints[i] > highest)
            highest = mesh->joints[i];
    return highest;
}

static bool check_skinned_nodes(gltf_reader *reader) {
    const io_model *model = reader->model;
    uint32_t *highest = IO_ARENA_NEW(&reader->scratch, uint32_t, model->mesh_count);
    for (uint32_t i = 0; i < model->mesh_count; i++)
        highest[i] = highest_joint(&model->meshes[i]);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const io_node *node = &model->nodes[i];
        if (node->skin != IO_NONE && highest[node->mesh] >= model->skins[node->skin].joint_count)
            return GLTF_FAIL(gltf_element(gltf_top(reader, "nodes"), node->source_index),
                             "meshes[%u] uses joint %u, but skins[%u] has only %u joints",
                             node->mesh, highest[node->mesh], node->skin,
                             model->skins[node->skin].joint_count);
    }
    return true;
}

bool gltf_read_skins(gltf_reader *reader) {
    gltf_item skins = gltf_top(reader, "skins");
    io_model *model = reader->model;
    for (uint32_t i = 0; i < gltf_length(skins); i++)
        if (!read_skin(gltf_element(skins, i), IO_APPEND(model->skins, model->skin_count)))
            return false;
    return check_skinned_nodes(reader);
}
