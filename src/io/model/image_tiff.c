#include "io/model/image_tiff.h"

#include <limits.h>
#include <string.h>
#include <tiffio.h>

#define LARGEST_BLOCK ((tmsize_t)4 * IO_MAX_IMAGE_SIDE * IO_MAX_IMAGE_SIDE)

typedef struct source {
    const uint8_t *data;
    uint64_t size, at;
} source;

static tmsize_t read_bytes(thandle_t handle, void *to, tmsize_t wanted) {
    source *s = handle;
    if (wanted <= 0 || s->at >= s->size)
        return 0;
    uint64_t count = (uint64_t)wanted < s->size - s->at ? (uint64_t)wanted : s->size - s->at;
    memcpy(to, s->data + s->at, count);
    s->at += count;
    return (tmsize_t)count;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    source *s = handle;
    s->at = offset + (whence == SEEK_CUR ? s->at : whence == SEEK_END ? s->size : 0);
    return s->at;
}

static toff_t size_of(thandle_t handle) {
    return ((source *)handle)->size;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

// Keeps libtiff from printing.
static int keep_quiet(TIFF *tiff, void *user, const char *module, const char *format,
                      va_list arguments) {
    (void)tiff, (void)user, (void)module, (void)format, (void)arguments;
    return 1;
}

static TIFF *open_tiff(source *s) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return NULL;
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, LARGEST_BLOCK);
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_quiet, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_quiet, NULL);
    // It insists on a function for writing, which it never calls.
    TIFF *tiff = TIFFClientOpenExt("", "rm", s, read_bytes, read_bytes, seek, close_nothing,
                                   size_of, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

bool io_measure_tiff(const uint8_t *data, size_t size, int *width, int *height) {
    source s = {data, size, 0};
    TIFF *tiff = open_tiff(&s);
    if (!tiff)
        return false;
    uint32_t columns = 0, rows = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &columns);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &rows);
    TIFFClose(tiff);
    *width = (int)columns;
    *height = (int)rows;
    return columns <= INT_MAX && rows <= INT_MAX;
}

// Null if there are none. When libtiff has no memory for the list, it keeps the count all the same.
static const uint16_t *extra_samples(TIFF *tiff, uint16_t *count) {
    uint16_t *kinds = NULL;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, count, &kinds) || *count == 0)
        return NULL;
    if (!kinds)
        io_out_of_memory();
    return kinds;
}

// libtiff multiplies colours by alpha, and so loses the faint ones, unless told that they already
// are. Returns whether they really are.
static bool take_colors_as_stored(TIFF *tiff) {
    uint16_t count = 0, multiplied = EXTRASAMPLE_ASSOCALPHA;
    const uint16_t *kinds = extra_samples(tiff, &count);
    if (!kinds)
        return false;
    if (kinds[0] != EXTRASAMPLE_UNASSALPHA)
        return kinds[0] == multiplied;
    return count > 1 || !TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &multiplied) ||
           !extra_samples(tiff, &count);
}

static void unpack(io_pixels *pixels, bool is_premultiplied) {
    for (size_t i = 0; i < (size_t)pixels->width * pixels->height; i++) {
        uint8_t *rgba = pixels->rgba + 4 * i;
        uint32_t packed;
        memcpy(&packed, rgba, sizeof packed);
        uint32_t alpha = TIFFGetA(packed), scale = is_premultiplied && alpha ? alpha : 255;
        for (int c = 0; c < 3; c++) {
            uint32_t value = ((packed >> (8 * c) & 255) * 255 + scale / 2) / scale;
            rgba[c] = (uint8_t)(value < 255 ? value : 255);
        }
        rgba[3] = (uint8_t)alpha;
    }
}

const char *io_decode_tiff(const uint8_t *data, size_t size, io_pixels *pixels) {
    source s = {data, size, 0};
    TIFF *tiff = open_tiff(&s);
    if (!tiff)
        return "it is damaged";
    bool is_premultiplied = take_colors_as_stored(tiff);
    bool ok = TIFFReadRGBAImageOriented(tiff, pixels->width, pixels->height, (void *)pixels->rgba,
                                        ORIENTATION_TOPLEFT, true);
    TIFFClose(tiff);
    if (!ok)
        return "it is damaged, or has more than 16 bits a channel";
    unpack(pixels, is_premultiplied);
    return NULL;
}
