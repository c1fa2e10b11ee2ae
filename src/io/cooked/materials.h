// Between the materials of a stage, which are glTF's, and the plain ones of a cooked scene.
#ifndef IO_COOKED_MATERIALS_H
#define IO_COOKED_MATERIALS_H

#include "io/cooked/cooked.h"

// Writes each texture and image when it is first asked for.
typedef struct io_texture_shelf {
    io_model *stage;
    sup_scene_writer *writer;
    const char *stem;
    io_cooked *cooked;
    const char **files;      // for each of the stage's images; null until it is used
    uint32_t *plain_indices; // likewise: 1 + the texture that shows it as it is
    uint32_t texture_count;
} io_texture_shelf;

io_texture_shelf io_shelve_textures(io_model *stage, sup_scene_writer *writer, const char *stem,
                                    io_cooked *cooked);

// IO_NONE for that.
uint32_t io_cook_image(io_texture_shelf *shelf, uint32_t image);

// All of the stage's, in their order.
void io_cook_materials(io_texture_shelf *shelf);

// Fills the stage's materials, textures and images, from files beside `path`. Returns, for each of
// the scene's textures, its image or IO_NONE.
const uint32_t *io_read_cooked_materials(const sup_scene *cooked, const char *path, io_model *stage,
                                         const io_log *log);

#endif
