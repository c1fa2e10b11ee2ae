// A node's `path`.
#ifndef IO_SCENE_PATH_H
#define IO_SCENE_PATH_H

#include "io/scene/loader.h"

// `index` is a node of the stage, which may have no path, and is already in the world.
void scene_read_path(scene_loader *loader, uint32_t index);

#endif
