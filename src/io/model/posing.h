// Puts a model's meshes where its nodes, skins and morphs say.
#ifndef IO_MODEL_POSING_H
#define IO_MODEL_POSING_H

#include "io/model/model.h"

// Every node's world matrix, from one local transform a node, or from the nodes' own if null.
void io_model_world_matrices(const io_model *model, const sup_transform *locals,
                             sup_matrix *matrices);

// The skin that moves the node's mesh, or null. A skinned mesh ignores its own node's transform.
const io_skin *io_model_node_skin(const io_model *model, uint32_t node);

// Whether the faces of the node's mesh wind clockwise once it is posed.
bool io_model_is_mirrored(const io_model *model, uint32_t node, const sup_matrix *matrices);

// Writes the mesh of `node` in world space: 3 floats a vertex each. Null `morph_weights` means the
// node's own. `normals` may be null; a mesh without any gets them from its faces.
void io_model_pose_mesh(const io_model *model, uint32_t node, const sup_matrix *matrices,
                        const float *morph_weights, float *positions, float *normals);

// The same for the tangents of a mesh that has them, 4 floats each. Morphs do not move them.
void io_model_pose_tangents(const io_model *model, uint32_t node, const sup_matrix *matrices,
                            float *tangents);

// Makes one unskinned mesh, in `model`'s arena, of what the nodes [first, first + count) show when
// posed by `matrices`: all of it, or the nodes, meshes or OBJ objects called `name` if that is not
// null. Sources keep their order, and mirrored faces are turned right side out. Returns false,
// with the cause but no file name, if there is nothing to take.
// A name may be that of a node without a mesh, for all below it. Hidden nodes are taken only if
// nothing shown has that name, or when `count` is 1. `flat` has normals if any of its meshes has,
// and no morphs.
bool io_model_flatten(io_model *model, uint32_t first, uint32_t count, const sup_matrix *matrices,
                      const char *name, io_mesh *flat, sup_error *error);

#endif
