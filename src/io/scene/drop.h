// The scene that stands in when there is only a model: it falls on a floor.
#ifndef IO_SCENE_DROP_H
#define IO_SCENE_DROP_H

#include "io/scene/scene.h"

typedef struct io_drop {
    const char *node_name;
    const char *material;
    bool self_collision;
    double fit; // m; 0 keeps the model's size
    double position[3];
} io_drop;

// Looks at the model, and tells `log` what it chose. A null `material` picks one.
bool io_plan_drop(io_arena *arena, io_model *model, const char *model_path, const char *material,
                  io_drop *drop, const io_log *log, sup_error *error);

// The text of a scene to be kept at `scene_path`, which may be the model's own path. Null, with an
// error, if the path from there to the model cannot be written.
const char *io_drop_text(io_arena *arena, const io_drop *drop, const char *model_path,
                         const char *scene_path, const io_scene_options *options, sup_error *error);

#endif
