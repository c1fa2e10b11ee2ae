// One small picture, in each format that is read.
#ifndef TESTS_IO_IMAGE_SAMPLE_H
#define TESTS_IO_IMAGE_SAMPLE_H

#include "io/support/file.h"

enum { WIDTH = 16, HEIGHT = 8 };
enum { PNG, BMP, TGA, WEBP, TIFF_LZW, JPEG, FORMAT_COUNT };

// A gradient that differs under any flip. The function below fills it.
extern uint8_t picture[WIDTH * HEIGHT * 4];

// It lasts until the next call.
io_bytes sample_image(int format);

#endif
