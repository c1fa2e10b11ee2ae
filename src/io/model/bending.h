// A deformer on a model's nodes: what it takes to play it again from their transforms.
#ifndef IO_MODEL_BENDING_H
#define IO_MODEL_BENDING_H

#include "io/model/model.h"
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
    bool is_posed;   // the node's skin or morphs move the mesh before it is bent
    float *weights;  // 2 a vertex
    float *normals;  // 3, in the node's space
    float *tangents; // 4, likewise; null with no UVs to make them from
} io_bending;

// The joint's world matrix in the pose that is not bent. `starts` are every node's at time 0.
static inline sup_matrix io_bind_matrix(const io_bending_joint *joint, const sup_matrix *starts) {
    return sup_matrix_multiply(&starts[joint->anchor], &joint->offset);
}

#endif
