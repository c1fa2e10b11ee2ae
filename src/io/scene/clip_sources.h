// Finds a clip for a model: one of its own, or one from another file.
#ifndef IO_SCENE_CLIP_SOURCES_H
#define IO_SCENE_CLIP_SOURCES_H

#include "io/scene/meshes.h"

typedef struct scene_clip_source {
    const char *name;                      // or an index as text; null for a file's first
    const char *path;                      // null for the model's own
    const scene_value *place, *file_place; // what to blame for each
} scene_clip_source;

// `owner` has a model. The channels name nodes of the stage. Null after an error.
const io_clip *scene_find_clip(scene_loader *loader, uint32_t owner, scene_clip_source source);

#endif
