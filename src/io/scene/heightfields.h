// Terrain from an image: its heights for the core, and a mesh that shows it.
#ifndef IO_SCENE_HEIGHTFIELDS_H
#define IO_SCENE_HEIGHTFIELDS_H

#include "io/scene/loader.h"

// Reads the `image` of `value` into the def's heights, which are in the reader's arena.
void scene_read_heights(scene_loader *loader, const scene_value *value, sup_collider_def *def);

// Its surface, in the look of `node` if that is not IO_NONE. Null after an error.
const io_mesh *scene_make_terrain(scene_loader *loader, const scene_value *value, uint32_t node,
                                  const char *name, const sup_collider_def *def);

// Puts each collider's `terrain` on the stage. The scene cannot name these nodes, so it comes last.
void scene_stage_terrains(scene_loader *loader);

#endif
