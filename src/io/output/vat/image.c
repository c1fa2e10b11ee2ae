#include "io/output/vat/vat.h"

#include "io/model/image.h"
#include <spng.h>
#include <stdlib.h>

// With the high byte first, as a PNG stores it.
static void fill_row(const io_vat *vat, uint32_t y, uint32_t bits, uint8_t *row) {
    size_t width = vat->layout.width;
    io_spill_use(vat->recording->spill, 3 * width * sizeof(float));
    for (size_t i = 0; i < 3 * width; i++) {
        double value = vat->planes[i % 3][y * width + i / 3];
        uint32_t level = (uint32_t)(value * ((1U << bits) - 1) + 0.5);
        if (bits == 16)
            *row++ = (uint8_t)(level >> 8);
        *row++ = (uint8_t)level;
    }
}

static int put_png_bytes(spng_ctx *context, void *stream, void *bytes, size_t size) {
    (void)context;
    fwrite(bytes, 1, size, stream);
    return 0;
}

static bool write_png(FILE *stream, const io_vat *vat, uint32_t bits, sup_error *error) {
    struct spng_ihdr header = {.width = vat->layout.width,
                               .height = vat->layout.height,
                               .bit_depth = (uint8_t)bits,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    spng_ctx *context = io_create_png_context(SPNG_CTX_ENCODER);
    int status = spng_set_png_stream(context, put_png_bytes, stream);
    if (!status)
        status = spng_set_ihdr(context, &header);
    if (!status)
        status = spng_encode_image(context, NULL, 0, SPNG_FMT_RAW,
                                   SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    size_t row_size = (size_t)header.width * 3 * bits / 8;
    uint8_t *row = IO_ALLOCATE(uint8_t, row_size);
    for (uint32_t y = 0; !status; y++) {
        fill_row(vat, y, bits, row);
        status = spng_encode_row(context, row, row_size);
    }
    free(row);
    spng_ctx_free(context);
    return status == SPNG_EOI ||
           IO_FAIL(error, SUP_ERROR_IO, "cannot encode the PNG: %s", spng_strerror(status));
}

bool io_vat_write_image(FILE *stream, const io_vat *vat, io_vat_image image, sup_error *error) {
    if (!image.is_exr)
        return write_png(stream, vat, image.bits, error);
    io_vat_write_exr(stream, vat, image.bits);
    return true;
}
