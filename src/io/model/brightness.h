// Reads an image as one number a pixel.
#ifndef IO_MODEL_BRIGHTNESS_H
#define IO_MODEL_BRIGHTNESS_H

#include "io/model/image.h"

// The mean of red, green and blue as stored, from 0 to 1, top row first. A PNG keeps all of its
// 16 bits. Release with free(). Null after an error, which gives the cause without a file name.
float *io_decode_brightness(const uint8_t *data, size_t size, sup_error *error);

#endif
