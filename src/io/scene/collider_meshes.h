// The meshes that `convex` and `mesh` colliders are made of.
#ifndef IO_SCENE_COLLIDER_MESHES_H
#define IO_SCENE_COLLIDER_MESHES_H

#include "io/scene/loader.h"

// The nodes whose meshes the collider `entry` takes: `node`, or else those of its model below it.
// The list ends with IO_NONE, and is empty after an error. Release it with free().
// A soft body counts only if it is in `pinned_parts`, which may be null.
uint32_t *scene_collider_nodes(scene_loader *loader, const scene_value *entry, uint32_t node,
                               const bool *const *pinned_parts);

// Gives the def the node's mesh, and its skin if it has one. `value` is the key of the shape.
bool scene_take_collider_mesh(scene_loader *loader, const scene_value *value, uint32_t node,
                              sup_collider_def *def);

#endif
