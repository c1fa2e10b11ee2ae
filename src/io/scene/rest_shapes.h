// A soft body's `rest_shape` key.
#ifndef IO_SCENE_REST_SHAPES_H
#define IO_SCENE_REST_SHAPES_H

#include "io/scene/maps.h"

// Gives `def` the rest shapes of the body on `node`, in the reader's arena.
void scene_read_rest_shapes(scene_loader *loader, const scene_value *value, uint32_t node,
                            const scene_map_target *target, sup_soft_body_def *def);

// Has the world pose the node's mesh, on the target's vertices, at every step.
void scene_follow_node(scene_loader *loader, const scene_value *value, uint32_t node,
                       const scene_map_target *target, sup_skin *skin);

// Has the body's pins follow its mesh's skin, if it has one, or its morphs if the entry has `skin`.
void scene_follow_skin(scene_loader *loader, const scene_value *entry, uint32_t node,
                       const scene_map_target *target, sup_soft_body_def *def);

#endif
