// What to tell someone who bakes a model with twins, and no scene.
#ifndef IO_SCENE_TWIN_ADVICE_H
#define IO_SCENE_TWIN_ADVICE_H

#include "io/model/model.h"

// Logs an error for each twin, with a scene that would bend it.
void io_ask_for_targets(const io_model *model, const char *path, const io_log *log);

#endif
