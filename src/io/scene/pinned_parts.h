// Finds the character in a skinned mesh of which only a garment is simulated.
#ifndef IO_SCENE_PINNED_PARTS_H
#define IO_SCENE_PINNED_PARTS_H

#include "io/scene/loader.h"

// For each node, whether each vertex of its mesh is pinned. That is null unless the mesh is a
// skinned soft body with over a quarter of its faces pinned: less is a garment's own waistband.
const bool *const *scene_find_pinned_parts(const scene_loader *loader, io_arena *arena);

#endif
