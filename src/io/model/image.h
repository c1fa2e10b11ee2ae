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

// PNG, JPEG, WebP, TIFF, TGA or BMP. The error gives the cause without a file name.
bool io_decode_image(const uint8_t *data, size_t size, io_pixels *pixels, sup_error *error);

// Fills the width and height alone, from the header, and checks them against the limit.
bool io_measure_image(const uint8_t *data, size_t size, io_pixels *pixels, sup_error *error);

// "image/png", "image/jpeg" or "image/webp", going by the bytes; null for anything else.
const char *io_image_mime_type(const uint8_t *data, size_t size);

// As spng_ctx_new(), and never null.
struct spng_ctx *io_create_png_context(int flags);

// Fills all but the name.
bool io_encode_png(const io_pixels *pixels, io_arena *arena, io_image *image, sup_error *error);

// Fills all but the name with what glTF allows: a copy of a PNG or JPEG, or else a new PNG.
bool io_make_portable_image(io_arena *arena, const uint8_t *data, size_t size, io_image *image,
                            sup_error *error);

// Reads an image file into `model` and returns the index of a new texture that shows it. What is
// not PNG or JPEG becomes PNG, as glTF requires. If it cannot be read: a warning, and IO_NONE.
uint32_t io_model_add_texture_file(io_model *model, const char *path, const io_log *log);

// The same for the bytes of such a file, which are copied.
uint32_t io_model_add_texture(io_model *model, const char *name, const uint8_t *data, size_t size,
                              const io_log *log);

#endif
