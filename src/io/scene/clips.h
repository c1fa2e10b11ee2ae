// The `clip` and `clips` keys.
#ifndef IO_SCENE_CLIPS_H
#define IO_SCENE_CLIPS_H

#include "io/scene/loader.h"

// Plays them on the world's nodes, and sets the loader's `clip_duration`.
void scene_read_clips(scene_loader *loader);

#endif
