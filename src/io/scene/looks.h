// A node's `color` and `texture`, for shapes and for models that come without materials.
#ifndef IO_SCENE_LOOKS_H
#define IO_SCENE_LOOKS_H

#include "io/scene/loader.h"

// If its entry has either key, gives the node a copy of its mesh with materials of its own.
void scene_read_looks(scene_loader *loader, uint32_t node);

#endif
