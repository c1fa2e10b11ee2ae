// The mesh that a soft body starts as, and its cooked asset.
#ifndef IO_SCENE_BODY_MESH_H
#define IO_SCENE_BODY_MESH_H

#include "io/scene/maps.h"

typedef enum scene_mode { SCENE_MODE_SURFACE, SCENE_MODE_LINE, SCENE_MODE_OF_MESH } scene_mode;

// The node's mesh as its skin and morphs pose it at the start, in the node's space, and
// subdivided as the body's `entry` says. After an error, the result's `mesh` is null.
scene_map_target scene_body_mesh(scene_loader *loader, const scene_value *entry, uint32_t node,
                                 scene_mode mode);

// Cooks it, unless an equal mesh has been. Null after an error.
const sup_soft_asset *scene_body_asset(scene_loader *loader, const scene_value *value,
                                       const io_mesh *mesh);

#endif
