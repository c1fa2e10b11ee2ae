// Poses a mesh by morph targets and linear blend skinning, as glTF defines them.
#ifndef SUPPLE_SKIN_H
#define SUPPLE_SKIN_H

#include "node.h"

typedef struct sup_morph {
    sup_array positions; // offsets x, y, z; optional
    sup_array normals;   // offsets x, y, z; optional
    float weight;        // any finite number
} sup_morph;

// A view of the caller's arrays.
typedef struct sup_skinned_mesh {
    uint32_t vertex_count;
    sup_array positions; // x, y, z
    sup_array normals;   // optional x, y, z
    const sup_morph *morphs;
    uint32_t morph_count;
    uint32_t influences;    // joints for each vertex; 0 moves every vertex by joint 0
    const uint16_t *joints; // `influences` for each vertex
    const float *weights;   // likewise; scaled to sum to 1
    uint32_t reserved[8];   // zeros
} sup_skinned_mesh;

// Each of `joint_matrices` is a joint's pose times its inverse bind matrix.
// A vertex whose weights are all 0 follows its first joint.
SUP_API sup_status sup_skin_apply(const sup_skinned_mesh *mesh, const sup_matrix *joint_matrices,
                                  uint32_t joint_count, sup_buffer positions, sup_buffer normals,
                                  sup_error *error);

// A mesh that a world poses at each step, from its nodes. A body can follow it, or rest in its
// shape.
typedef struct sup_skin {
    uint64_t id;
} sup_skin;

typedef struct sup_skin_def {
    uint32_t size;
    uint32_t joint_count;         // 0 for morphs alone
    const sup_skinned_mesh *mesh; // copied, without its normals
    // The vertices are posed in this node's space; none for the world's. Its morph weights, as far
    // as it has any, replace the mesh's.
    sup_node node;
    const sup_node *joints;          // copied
    const sup_matrix *inverse_binds; // for each joint; copied
} sup_skin_def;

static inline sup_skin_def sup_skin_def_default(void) {
    sup_skin_def def;
    sup_def_init(SUP_DEF_SKIN, &def, sizeof def);
    return def;
}

SUP_API sup_status sup_skin_create(sup_world *world, const sup_skin_def *def, sup_skin *skin,
                                   sup_error *error);

// Fails while anything uses it.
SUP_API sup_status sup_skin_destroy(sup_world *world, sup_skin skin, sup_error *error);

#endif
