// A node's `color` and `texture`, for shapes and for models that come without materials.
#ifndef IO_SCENE_LOOKS_H
#define IO_SCENE_LOOKS_H

#include "io/scene/loader.h"

// If its entry has either key, gives the node a copy of its mesh with materials of its own.
void scene_read_looks(scene_loader *loader, uint32_t node);

// `mesh`, or a copy of it in the node's colour and texture.
const io_mesh *scene_style_mesh(scene_loader *loader, uint32_t node, const io_mesh *mesh);

// Refuses the keys where there is nothing to show them on. Colliders and clones must have been
// read.
void scene_check_looks(scene_loader *loader);

// The camera's "background": a name or a colour.
void scene_read_background(scene_reader *reader, const scene_value *value, io_camera *camera);

#endif
