#include "cli/preview/bones.h"

#include "io/model/posing.h"
#include <stdlib.h>

pv_mesh cli_make_pills(io_arena *arena, uint32_t count, const pv_material *material) {
    uint32_t *triangles = IO_ARENA_NEW(arena, uint32_t, (size_t)count * 3 * PV_PILL_TRIANGLES);
    for (uint32_t i = 0; i < count; i++)
        pv_pill_triangles(triangles + (size_t)i * 3 * PV_PILL_TRIANGLES, i * PV_PILL_VERTICES);
    pv_part part = {0, count * PV_PILL_TRIANGLES, material};
    return (pv_mesh){.vertex_count = count * PV_PILL_VERTICES,
                     .triangles = triangles,
                     .parts = io_arena_copy(arena, &part, 1, sizeof part),
                     .part_count = 1};
}

void cli_shape_pills(pv_vertices out, const io_bone *bones, uint32_t count, float least,
                     float most) {
    for (size_t i = 0; i < count; i++) {
        size_t first = 3 * PV_PILL_VERTICES * i;
        pv_make_pill((pv_vertices){out.positions + first, out.normals + first},
                     pv_from_vec3(bones[i].from), pv_from_vec3(bones[i].to),
                     pv_clamp(bones[i].radius, least, most));
    }
}

// A skin often lists joints that none of its vertices follow.
static void mark_joints(const io_mesh *mesh, const io_skin *skin, bool *moves_mesh) {
    for (size_t i = 0; i < (size_t)mesh->influences * mesh->vertex_count; i++)
        if (mesh->weights[i] > 0)
            moves_mesh[skin->joints[mesh->joints[i]]] = true;
}

// A mesh on a last joint alone is a pendant, which needs its chain drawn.
static bool is_chain_bare(const io_model *stage, const io_recorded_chain *chain,
                          const bool *moves_mesh) {
    bool moves_any = false;
    for (uint32_t j = 0; j < chain->joint_count; j++) {
        uint32_t node = chain->joints[j];
        bool is_last =
            j + 1 == chain->joint_count || stage->nodes[chain->joints[j + 1]].parent != node;
        moves_any |= moves_mesh[node] && (!is_last || stage->nodes[node].mesh == IO_NONE);
    }
    return !moves_any;
}

bool *cli_find_bare_chains(const io_recording *recording) {
    const io_model *stage = recording->stage;
    bool *moves_mesh = IO_ALLOCATE(bool, stage->node_count);
    for (uint32_t n = 0; recording->chain_count > 0 && n < stage->node_count; n++) {
        const io_node *node = &stage->nodes[n];
        const io_skin *skin = node->mesh == IO_NONE ? NULL : io_model_node_skin(stage, n);
        if (skin && !node->hidden)
            mark_joints(&stage->meshes[node->mesh], skin, moves_mesh);
        else
            moves_mesh[n] |= node->mesh != IO_NONE && !node->hidden;
    }
    bool *is_bare = IO_ALLOCATE(bool, recording->chain_count);
    for (uint32_t i = 0; i < recording->chain_count; i++)
        is_bare[i] = is_chain_bare(stage, &recording->chains[i], moves_mesh);
    free(moves_mesh);
    return is_bare;
}
