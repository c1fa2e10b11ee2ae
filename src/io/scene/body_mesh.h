// The mesh that a soft body starts as, and its cooked asset.
#ifndef IO_SCENE_BODY_MESH_H
#define IO_SCENE_BODY_MESH_H

#include "io/scene/maps.h"

typedef enum scene_mode {
    SCENE_MODE_SURFACE,
    SCENE_MODE_LINE,
    SCENE_MODE_CLONES,
    SCENE_MODE_RIGID,
    SCENE_MODE_OF_MESH
} scene_mode;

// If not, it is an error at `value`, unless one has been given already.
bool scene_node_has_mesh(scene_loader *loader, const scene_value *value, uint32_t node);

// Sets the matrices of `node` and of its skin's joints, as at the start, in the space of `node`.
bool scene_matrices_within(const io_scene *scene, uint32_t node, sup_matrix *matrices,
                           sup_error *error);

// The node's mesh as its skin and morphs pose it at the start, in the node's space.
bool scene_pose_mesh(io_scene *scene, uint32_t node, io_mesh *posed, sup_error *error);

// The same, subdivided as the body's `entry` says. After an error, the result's `mesh` is null.
scene_map_target scene_body_mesh(scene_loader *loader, const scene_value *entry, uint32_t node,
                                 scene_mode mode);

// Cooks it, unless an equal one has been. Null after an error.
const sup_soft_asset *scene_body_asset(scene_loader *loader, const scene_value *value,
                                       io_scene_asset asset);

#endif
