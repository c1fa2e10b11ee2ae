// Values as they are written in the text of a scene.
#ifndef IO_SCENE_WRITING_H
#define IO_SCENE_WRITING_H

#include "io/support/memory.h"

// Null unless the text is UTF-8.
const char *io_string_text(io_arena *arena, const char *text);

// The shortest that reads back as the same number.
const char *io_number_text(io_arena *arena, double value);

// The way to `path` from a scene that is kept at `scene_path`. Null on an error.
const char *io_path_text(io_arena *arena, const char *scene_path, const char *path,
                         sup_error *error);

#endif
