// The first picture of a TIFF file, for image.c.
#ifndef IO_MODEL_IMAGE_TIFF_H
#define IO_MODEL_IMAGE_TIFF_H

#include "io/model/image.h"

bool io_measure_tiff(const uint8_t *data, size_t size, int *width, int *height);

// Fills `pixels`, which has the measured size. Returns null, or the cause of its failure.
const char *io_decode_tiff(const uint8_t *data, size_t size, io_pixels *pixels);

#endif
