// Whether an image file holds all that its structure promises. Decoders fill in what is missing
// without a word, and a PNG or a JPEG may be copied to an output and never decoded.
#ifndef IO_MODEL_IMAGE_EXTENT_H
#define IO_MODEL_IMAGE_EXTENT_H

#include "io/support/file.h"

// Each takes a file whose header has been read without fault.
bool io_is_whole_png(io_bytes file);
bool io_is_whole_jpeg(io_bytes file);
bool io_is_whole_bmp(io_bytes file, uint64_t width, uint64_t height);
bool io_is_whole_tga(io_bytes file, uint64_t width, uint64_t height);

#endif
