// A deformer on a model's nodes: what it takes to play it again from their transforms.
#ifndef IO_MODEL_BENDING_H
#define IO_MODEL_BENDING_H

#include "io/model/lineage.h"
#include <supple/deformer.h>

enum { IO_BENDING_JOINTS = 3 }; // the mesh's node, the target and the second target

// The mesh is not bent while `node` stands at `offset` from where `anchor` starts.
typedef struct io_bending_joint {
    uint32_t node, anchor;
    sup_matrix offset;
} io_bending_joint;

typedef struct io_bending {
    sup_deformer_method method;
    io_bending_joint joints[IO_BENDING_JOINTS];
    uint32_t joint_count;
    bool is_posed;                   // the node's skin or morphs move the mesh before it is bent
    float *weights;                  // 2 a vertex
    float *normals;                  // 3, in the node's space
    float *tangents;                 // 4, likewise; null with no UVs to make them from
    const sup_matrix *inverse_binds; // for each joint, if it is bound already; else null
} io_bending;

// The joint's world matrix in the pose that is not bent. `starts` are every node's at time 0.
static inline sup_matrix io_bind_matrix(const io_bending_joint *joint, const sup_matrix *starts) {
    return sup_matrix_multiply(&starts[joint->anchor], &joint->offset);
}

// The nodes whose matrices it needs: its joints, their anchors, and those of its mesh's skin.
io_lineage io_bending_lineage(const io_model *model, const io_bending *bending);

// What a deformer's def points to.
typedef struct io_bending_parts {
    sup_mesh mesh;
    sup_map maps[IO_BENDING_JOINTS - 1];
    sup_matrix inverse_binds[IO_BENDING_JOINTS];
} io_bending_parts;

// Fills `inverse_binds`, from `starts` likewise.
bool io_bind_bending(const io_bending *bending, const sup_matrix *starts, sup_matrix *inverse_binds,
                     sup_error *error);

// Fills the maps of `parts`, which has the rest. `nodes` has a handle for each of the model's.
sup_deformer_def io_bending_def(const io_bending *bending, const sup_node *nodes,
                                io_bending_parts *parts);

#endif
