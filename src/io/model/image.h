// Decodes images.
#ifndef IO_MODEL_IMAGE_H
#define IO_MODEL_IMAGE_H

#include "io/model/model.h"

#define IO_MAX_IMAGE_SIDE 16384

// RGBA, 8 bits a channel, top row first. Release `rgba` with free().
typedef struct io_pixels {
    uint32_t width, height;
    uint8_t *rgba;
} io_pixels;

// PNG, JPEG, WebP, TGA or BMP. The error gives the cause without a file name.
bool io_decode_image(const uint8_t *data, size_t size, io_pixels *pixels, sup_error *error);

// Reads an image file into `model` and returns the index of a new texture that shows it. What is
// not PNG or JPEG becomes PNG, as glTF requires. If it cannot be read: a warning, and IO_NONE.
uint32_t io_model_add_texture_file(io_model *model, const char *path, const io_log *log);

// The same for the bytes of such a file, which are copied.
uint32_t io_model_add_texture(io_model *model, const char *name, const uint8_t *data, size_t size,
                              const io_log *log);

#endif
