// The scene that stands in when there is only an avatar: it plays a clip, or else sways, spins,
// hops and stops short, so that its spring bones show.
#ifndef IO_SCENE_SHOWCASE_H
#define IO_SCENE_SHOWCASE_H

#include "io/scene/scene.h"

// The text of a scene to be kept at `scene_path`; null on an error. It holds all that `options`
// ask for. `model` is a VRM, read from `model_path`.
const char *io_showcase_text(io_arena *arena, io_model *model, const char *model_path,
                             const char *scene_path, const io_scene_options *options,
                             sup_error *error);

#endif
