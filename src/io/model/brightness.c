#include "io/model/brightness.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

static bool decode_png(const uint8_t *data, size_t size, size_t count, float *values,
                       sup_error *error) {
    uint16_t *rgba = IO_ALLOCATE(uint16_t, 4 * count);
    spng_ctx *png = io_create_png_context(0);
    int status = spng_set_png_buffer(png, data, size);
    if (status == 0)
        status = spng_decode_image(png, rgba, 4 * count * sizeof *rgba, SPNG_FMT_RGBA16, 0);
    spng_ctx_free(png);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(rgba[4 * i] + rgba[4 * i + 1] + rgba[4 * i + 2]) / (3 * UINT16_MAX);
    free(rgba);
    return status == 0 ||
           IO_FAIL(error, SUP_ERROR_BAD_DATA, "cannot decode the image: %s", spng_strerror(status));
}

static bool decode_other(const uint8_t *data, size_t size, size_t count, float *values,
                         sup_error *error) {
    io_pixels pixels;
    if (!io_decode_image(data, size, &pixels, error))
        return false;
    const uint8_t *rgba = pixels.rgba;
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(rgba[4 * i] + rgba[4 * i + 1] + rgba[4 * i + 2]) / (3 * UINT8_MAX);
    free(pixels.rgba);
    return true;
}

float *io_decode_brightness(const uint8_t *data, size_t size, sup_error *error) {
    io_pixels sides;
    if (!io_measure_image(data, size, &sides, error))
        return NULL;
    size_t count = (size_t)sides.width * sides.height;
    float *values = IO_ALLOCATE(float, count);
    const char *type = io_image_mime_type(data, size);
    bool is_png = type && strcmp(type, "image/png") == 0;
    if ((is_png ? decode_png : decode_other)(data, size, count, values, error))
        return values;
    free(values);
    return NULL;
}
