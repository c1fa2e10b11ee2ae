// Turns a loaded scene into a .sup file, and one of those back into a scene to bake.
#ifndef IO_COOKED_COOKED_H
#define IO_COOKED_COOKED_H

#include "io/scene/scene.h"

// It lasts as long as the scene and the writer.
typedef struct io_cooked {
    const void *bytes;
    size_t size;
    io_image *images; // each is named as its file must be, beside the .sup
    uint32_t image_count;
} io_cooked;

// Takes a scene that was loaded with `writer` in its options, and may step it. The textures' names
// start with `stem`. Errors name no file.
bool io_cook(io_scene *scene, sup_scene_writer *writer, const char *stem, io_cooked *cooked,
             const io_log *log, sup_error *error);

// As io_scene_load().
bool io_read_cooked(const char *path, const io_scene_options *options, io_scene *scene,
                    const io_log *log);

#endif
