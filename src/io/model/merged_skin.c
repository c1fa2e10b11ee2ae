#include "io/model/merged_skin.h"

#include "io/model/posing.h"

enum { MOST_JOINTS = 65536 };

typedef struct merger {
    const io_skin_sources *sources;
    io_arena *arena;
    io_merged_skin *merged;
    sup_matrix *matrices; // for each node
    uint32_t *joint_of;   // likewise, if it is one
    float *positions, *weights;
    uint16_t *joints;
} merger;

static uint32_t parent_of(const io_skin_sources *sources, uint32_t node) {
    return sources->is_top[node] ? IO_NONE : sources->model->nodes[node].parent;
}

static const bool *mark_joints(const io_skin_sources *sources, io_arena *arena, uint32_t *count) {
    const io_model *model = sources->model;
    bool *is_joint = IO_ARENA_NEW(arena, bool, model->node_count);
    for (uint32_t i = 0; i < sources->node_count; i++) {
        const io_skin *skin = io_model_node_skin(model, sources->nodes[i]);
        is_joint[sources->nodes[i]] = true;
        for (uint32_t k = 0; skin && k < skin->joint_count; k++)
            is_joint[skin->joints[k]] = true;
    }
    for (uint32_t node = model->node_count; node-- > 0;) {
        *count += is_joint[node];
        if (is_joint[node] && parent_of(sources, node) != IO_NONE)
            is_joint[parent_of(sources, node)] = true;
    }
    return is_joint;
}

static void list_joints(merger *m, const bool *is_joint) {
    const io_model *model = m->sources->model;
    io_merged_skin *merged = m->merged;
    m->matrices = IO_ARENA_NEW(m->arena, sup_matrix, model->node_count);
    m->joint_of = IO_ARENA_NEW(m->arena, uint32_t, model->node_count);
    merged->nodes = IO_ARENA_NEW(m->arena, uint32_t, merged->joint_count);
    merged->parents = IO_ARENA_NEW(m->arena, int32_t, merged->joint_count);
    merged->inverse_binds = IO_ARENA_NEW(m->arena, sup_matrix, merged->joint_count);
    merged->is_flat = IO_ARENA_NEW(m->arena, bool, merged->joint_count);
    for (uint32_t node = 0, joint = 0; node < model->node_count; node++) {
        if (!is_joint[node])
            continue;
        uint32_t parent = parent_of(m->sources, node);
        sup_matrix local = sup_matrix_from_transform(&model->nodes[node].transform);
        m->matrices[node] = parent == IO_NONE ? sup_matrix_identity()
                                              : sup_matrix_multiply(&m->matrices[parent], &local);
        merged->nodes[joint] = node;
        merged->parents[joint] = parent == IO_NONE ? -1 : (int32_t)m->joint_of[parent];
        merged->inverse_binds[joint] = sup_matrix_identity();
        merged->is_flat[joint] =
            !sup_matrix_invert(&m->matrices[node], &merged->inverse_binds[joint]);
        m->joint_of[node] = joint++;
    }
}

static void add_mesh(merger *m, uint32_t node) {
    const io_model *model = m->sources->model;
    const io_mesh *mesh = &model->meshes[model->nodes[node].mesh];
    const io_skin *skin = io_model_node_skin(model, node);
    io_merged_skin *merged = m->merged;
    size_t first = merged->mesh.vertex_count;
    io_model_pose_mesh(model, node, m->matrices, NULL, m->positions + 3 * first, NULL);
    uint32_t bone = node;
    while (!m->sources->is_bone[bone] && parent_of(m->sources, bone) != IO_NONE)
        bone = parent_of(m->sources, bone);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        size_t to = (first + vertex) * merged->mesh.influences, from = vertex * mesh->influences;
        m->joints[to] = (uint16_t)m->joint_of[bone]; // which a vertex without weights follows
        for (uint32_t i = 0; skin && i < mesh->influences; i++) {
            m->weights[to + i] = mesh->weights[from + i];
            if (mesh->joints[from + i] < skin->joint_count)
                m->joints[to + i] = (uint16_t)m->joint_of[skin->joints[mesh->joints[from + i]]];
        }
    }
    const bool *part = m->sources->parts[node];
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *from = mesh->triangles + 3 * i;
        if (part && !(part[from[0]] && part[from[1]] && part[from[2]]))
            continue;
        uint32_t *to = merged->triangles + 3 * (size_t)merged->triangle_count++;
        for (int k = 0; k < 3; k++)
            to[k] = (uint32_t)first + from[k];
    }
    merged->mesh.vertex_count += mesh->vertex_count;
}

bool io_merge_skins(const io_skin_sources *sources, io_arena *arena, io_merged_skin *merged,
                    sup_error *error) {
    *merged = (io_merged_skin){.mesh.influences = 1};
    const bool *is_joint = mark_joints(sources, arena, &merged->joint_count);
    size_t vertices = 0, triangles = 0;
    for (uint32_t i = 0; i < sources->node_count; i++) {
        const io_mesh *mesh =
            &sources->model->meshes[sources->model->nodes[sources->nodes[i]].mesh];
        vertices += mesh->vertex_count;
        triangles += mesh->triangle_count;
        if (mesh->influences > merged->mesh.influences)
            merged->mesh.influences = mesh->influences;
    }
    if (vertices > SUP_MAX_MESH_VERTICES || 3 * triangles > SUP_MAX_MESH_CORNERS ||
        merged->joint_count > MOST_JOINTS)
        return IO_FAIL(error, SUP_ERROR_LIMIT,
                       "the meshes have %zu vertices, %zu triangles and %u nodes; the limits are "
                       "%u, %u and %d",
                       vertices, triangles, merged->joint_count, SUP_MAX_MESH_VERTICES,
                       SUP_MAX_MESH_CORNERS / 3, MOST_JOINTS);
    merger m = {.sources = sources, .arena = arena, .merged = merged};
    list_joints(&m, is_joint);
    size_t influences = vertices * merged->mesh.influences;
    merged->mesh.positions.data = m.positions = IO_ARENA_NEW(arena, float, 3 * vertices);
    merged->mesh.joints = m.joints = IO_ARENA_NEW(arena, uint16_t, influences);
    merged->mesh.weights = m.weights = IO_ARENA_NEW(arena, float, influences);
    merged->triangles = IO_ARENA_NEW(arena, uint32_t, 3 * triangles);
    for (uint32_t i = 0; i < sources->node_count; i++)
        add_mesh(&m, sources->nodes[i]);
    return true;
}
