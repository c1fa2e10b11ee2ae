// Bends a mesh between its own node and one or two targets, as a bellows does between two cars.
// It has no state and takes no time in a step: all its work is done when it is read.
//
// With N the mesh's matrix, T a target's, B its inverse bind matrix and w its weight at vertex v,
// the linear method gives (1 - w) N v + w T B v. A second target adds its own term.
#ifndef SUPPLE_DEFORMER_H
#define SUPPLE_DEFORMER_H

#include "mesh.h"
#include "node.h"

typedef struct sup_deformer {
    uint64_t id;
} sup_deformer;

typedef enum sup_deformer_method {
    SUP_DEFORM_LINEAR = 0,     // as a glTF skin: it narrows in a sharp bend or a twist
    SUP_DEFORM_DUAL_QUATERNION // keeps its girth, and turns the short way round
} sup_deformer_method;

// Coincident vertices take the largest of their weights. Two weights that sum past 1 are scaled
// to 1. For a depth map, depth is 0 at the mesh's origin and 1 at the farthest vertex.
typedef struct sup_deformer_def {
    uint32_t size;
    sup_deformer_method method;

    const sup_mesh *mesh; // copied. Normals that it lacks are made from its faces
    sup_array tangents;   // optional x, y, z, w, as in glTF
    // Optional u, v, from which tangents that it lacks are made. v runs down the image, as in glTF.
    // With neither, a tangent is any direction across the normal.
    sup_array uvs;

    sup_node node;           // none for the world
    sup_transform transform; // in the node's space

    sup_node target; // any node
    const sup_map *weights;
    // Takes the mesh's space to the target's, in the pose where the mesh is not bent. If null, that
    // is the pose given by the transforms set so far.
    const sup_matrix *inverse_bind;

    sup_node second_target; // optional
    const sup_map *second_weights;
    const sup_matrix *second_inverse_bind;
} sup_deformer_def;

static inline sup_deformer_def sup_deformer_def_default(void) {
    sup_deformer_def def;
    sup_def_init(SUP_DEF_DEFORMER, &def, sizeof def);
    return def;
}

// Keeps no pointer into `def`.
SUP_API sup_status sup_deformer_create(sup_world *world, const sup_deformer_def *def,
                                       sup_deformer *deformer, sup_error *error);

SUP_API sup_status sup_deformer_destroy(sup_world *world, sup_deformer deformer, sup_error *error);

// Where it will stand, in its node's space, at the end of the next sup_world_step().
SUP_API sup_status sup_deformer_set_transform(sup_world *world, sup_deformer deformer,
                                              const sup_transform *transform, sup_error *error);

// Writes each vertex in the world, at the clock's time: x, y, z for `positions` and `normals`, and
// x, y, z, w for `tangents`. Any may have null `data`. Normals and tangents are those of the bent
// surface, so they allow for the change of weight along it.
SUP_API sup_status sup_deformer_read(sup_world *world, sup_deformer deformer, sup_buffer positions,
                                     sup_buffer normals, sup_buffer tangents, sup_error *error);

// The same, less `origin`.
SUP_API sup_status sup_deformer_read_relative(sup_world *world, sup_deformer deformer,
                                              sup_dvec3 origin, sup_buffer positions,
                                              sup_buffer normals, sup_buffer tangents,
                                              sup_error *error);

// Where to write what a shader or a skin needs of each vertex. It never changes, and is in the
// mesh's own space. Any may have null `data`.
typedef struct sup_deformer_attributes {
    uint32_t size;
    sup_buffer weights;  // two: the target's and the second's. The node has the rest
    sup_buffer normals;  // x, y, z, given or made
    sup_buffer tangents; // x, y, z, w, given or made
    // x, y, z: the change of each weight along the surface, for each unit of length.
    sup_buffer gradients, second_gradients;
} sup_deformer_attributes;

// Set `attributes->size` to sizeof(*attributes) first.
SUP_API sup_status sup_deformer_read_attributes(sup_world *world, sup_deformer deformer,
                                                const sup_deformer_attributes *attributes,
                                                sup_error *error);

// What is blended, at the clock's time. Each array is for the node, the target and the second
// target; without a second target, the node's stands in for it.
typedef struct sup_deformer_pose {
    uint32_t size;
    uint32_t target_count;
    sup_matrix inverse_binds[3]; // from the mesh's space to each node's, for a skin
    sup_matrix matrices[3];      // from the mesh's space to the world: the linear method's
    // The same matrices, split for the dual quaternion method. Move the vertex by the blend of
    // `stretches`, which hold scale and mirroring; then by the normalised blend of the dual
    // quaternions, whose signs already agree; then add `matrices[0].origin`.
    sup_matrix stretches[3];
    sup_quat reals[3], duals[3];
} sup_deformer_pose;

// Set `pose->size` to sizeof(*pose) first.
SUP_API sup_status sup_deformer_get_pose(sup_world *world, sup_deformer deformer,
                                         sup_deformer_pose *pose, sup_error *error);

#endif
