// The scene that an editor starts from when there is only a model: it stands on a floor, and plays
// its first clip and its spring bones.
#ifndef IO_SCENE_STANDING_H
#define IO_SCENE_STANDING_H

#include "io/model/model.h"

// The text of a scene to be kept at `scene_path`; null on an error.
const char *io_standing_text(io_arena *arena, io_model *model, const char *model_path,
                             const char *scene_path, sup_error *error);

#endif
