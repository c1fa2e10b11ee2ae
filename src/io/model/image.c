#include "io/model/image.h"

#include "io/model/image_extent.h"
#include "io/model/image_tiff.h"
#include "io/support/file.h"
#include <errno.h>
#include <limits.h>
#include <spng.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>

// No PNG or TIFF (deflate at one bit a pixel), JPEG, TGA or BMP packs more pixels than this into a
// byte.
#define MOST_DEFLATED_PIXELS_PER_BYTE 8256
#define MOST_STB_PIXELS_PER_BYTE 1024

typedef enum image_format {
    FORMAT_PNG,
    FORMAT_JPEG,
    FORMAT_WEBP,
    FORMAT_TIFF,
    FORMAT_OTHER
} image_format;

static image_format format_of(const uint8_t *data, size_t size) {
    if (size >= 8 && memcmp(data, "\x89PNG\r\n\x1a\n", 8) == 0)
        return FORMAT_PNG;
    if (size >= 3 && memcmp(data, "\xff\xd8\xff", 3) == 0)
        return FORMAT_JPEG;
    if (size >= 12 && memcmp(data, "RIFF", 4) == 0 && memcmp(data + 8, "WEBP", 4) == 0)
        return FORMAT_WEBP;
    if (size >= 4 && (memcmp(data, "II*\0", 4) == 0 || memcmp(data, "MM\0*", 4) == 0))
        return FORMAT_TIFF;
    return FORMAT_OTHER;
}

const char *io_image_mime_type(const uint8_t *data, size_t size) {
    static const char *const types[] = {"image/png", "image/jpeg", "image/webp", NULL, NULL};
    return types[format_of(data, size)];
}

spng_ctx *io_create_png_context(int flags) {
    return spng_ctx_new2(&(struct spng_alloc){io_malloc, io_realloc, io_allocate, free}, flags);
}

// The other decoders take no allocator, and call an image damaged when memory runs out.
static bool blame_image(sup_error *error, const char *start, const char *cause) {
    if (errno == ENOMEM)
        io_out_of_memory();
    return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s%s", start, cause);
}

static bool measure_png(const uint8_t *data, size_t size, int *width, int *height) {
    spng_ctx *png = io_create_png_context(0);
    struct spng_ihdr header = {0};
    bool ok = spng_set_png_buffer(png, data, size) == 0 && spng_get_ihdr(png, &header) == 0;
    spng_ctx_free(png);
    *width = (int)header.width;
    *height = (int)header.height;
    return ok;
}

// stb also reads GIF, PSD, PIC, HDR and PNM, with decoders that damaged files are known to crash.
// A TGA has no mark, but its second byte is 0 or 1.
static bool suits_stb(const uint8_t *data, size_t size) {
    return size >= 2 && size <= INT_MAX &&
           (format_of(data, size) == FORMAT_JPEG || memcmp(data, "BM", 2) == 0 || data[1] <= 1);
}

static bool read_header(const uint8_t *data, size_t size, int *width, int *height) {
    switch (format_of(data, size)) {
    case FORMAT_PNG:
        return measure_png(data, size, width, height);
    case FORMAT_WEBP:
        return WebPGetInfo(data, size, width, height);
    case FORMAT_TIFF:
        return io_measure_tiff(data, size, width, height);
    default:
        return suits_stb(data, size) && stbi_info_from_memory(data, (int)size, width, height, NULL);
    }
}

// libwebp and libtiff see to their own.
static bool is_whole(image_format format, io_bytes file, const io_pixels *sides) {
    if (format == FORMAT_OTHER)
        return (file.data[1] == 'M' ? io_is_whole_bmp : io_is_whole_tga)(file, sides->width,
                                                                         sides->height);
    return format == FORMAT_PNG ? io_is_whole_png(file)
                                : format != FORMAT_JPEG || io_is_whole_jpeg(file);
}

bool io_measure_image(const uint8_t *data, size_t size, io_pixels *pixels, sup_error *error) {
    *pixels = (io_pixels){0};
    int width = 0, height = 0;
    image_format format = format_of(data, size);
    errno = 0;
    if (!read_header(data, size, &width, &height) || width <= 0 || height == 0)
        return blame_image(error, "",
                           format == FORMAT_OTHER ? "not a PNG, JPEG, WebP, TIFF, TGA or BMP image"
                                                  : "the image's header is damaged");
    pixels->width = (uint32_t)width;
    pixels->height = (uint32_t)llabs(height); // negative in a BMP stored from the top
    if (pixels->width > IO_MAX_IMAGE_SIDE || pixels->height > IO_MAX_IMAGE_SIDE)
        return IO_FAIL(error, SUP_ERROR_LIMIT, "the image is %u x %u; the limit is %d a side",
                       pixels->width, pixels->height, IO_MAX_IMAGE_SIDE);
    bool may_deflate = format == FORMAT_PNG || format == FORMAT_TIFF;
    size_t most = may_deflate ? MOST_DEFLATED_PIXELS_PER_BYTE : MOST_STB_PIXELS_PER_BYTE;
    if (format != FORMAT_WEBP && (size_t)pixels->width * pixels->height / most > size)
        return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                       "the image is cut short: %zu bytes cannot hold %u x %u pixels", size,
                       pixels->width, pixels->height);
    return is_whole(format, (io_bytes){(uint8_t *)data, size}, pixels) ||
           IO_FAIL(error, SUP_ERROR_BAD_DATA, "the image is cut short");
}

static size_t byte_count(const io_pixels *pixels) {
    return (size_t)pixels->width * pixels->height * 4;
}

// Each decoder returns null, or the cause of its failure.
static const char *decode_png(const uint8_t *data, size_t size, io_pixels *pixels) {
    spng_ctx *png = io_create_png_context(0);
    int status = spng_set_png_buffer(png, data, size);
    if (status == 0)
        status = spng_decode_image(png, pixels->rgba, byte_count(pixels), SPNG_FMT_RGBA8,
                                   SPNG_DECODE_TRNS);
    spng_ctx_free(png);
    return status ? spng_strerror(status) : NULL;
}

static const char *decode_webp(const uint8_t *data, size_t size, io_pixels *pixels) {
    int stride = (int)pixels->width * 4;
    bool ok = WebPDecodeRGBAInto(data, size, pixels->rgba, byte_count(pixels), stride);
    return ok ? NULL : "it is damaged or animated";
}

static const char *decode_with_stb(const uint8_t *data, size_t size, io_pixels *pixels) {
    int width = 0, height = 0;
    uint8_t *rgba = stbi_load_from_memory(data, (int)size, &width, &height, NULL, 4);
    bool ok = rgba && (uint32_t)width == pixels->width && (uint32_t)height == pixels->height;
    if (ok)
        memcpy(pixels->rgba, rgba, byte_count(pixels));
    stbi_image_free(rgba);
    return ok ? NULL : "it is damaged";
}

bool io_decode_image(const uint8_t *data, size_t size, io_pixels *pixels, sup_error *error) {
    static const char *(*const decoders[])(const uint8_t *, size_t, io_pixels *) = {
        decode_png, decode_with_stb, decode_webp, io_decode_tiff, decode_with_stb};
    if (!io_measure_image(data, size, pixels, error))
        return false;
    pixels->rgba = IO_ALLOCATE(uint8_t, byte_count(pixels));
    const char *cause = decoders[format_of(data, size)](data, size, pixels);
    if (!cause)
        return true;
    free(pixels->rgba);
    *pixels = (io_pixels){0};
    return blame_image(error, "cannot decode the image: ", cause);
}

bool io_encode_png(const io_pixels *pixels, io_arena *arena, io_image *image, sup_error *error) {
    struct spng_ihdr header = {.width = pixels->width,
                               .height = pixels->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_ctx *png = io_create_png_context(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 3);
    spng_set_ihdr(png, &header);
    int status = spng_encode_image(png, pixels->rgba, byte_count(pixels), SPNG_FMT_PNG,
                                   SPNG_ENCODE_FINALIZE);
    if (status == 0)
        image->data = io_arena_adopt(arena, spng_get_png_buffer(png, &image->size, &status));
    spng_ctx_free(png);
    image->mime_type = "image/png";
    return status == 0 ||
           IO_FAIL(error, SUP_ERROR_IO, "cannot convert it to PNG: %s", spng_strerror(status));
}

bool io_make_portable_image(io_arena *arena, const uint8_t *data, size_t size, io_image *image,
                            sup_error *error) {
    io_pixels pixels;
    image_format format = format_of(data, size);
    if (format == FORMAT_PNG || format == FORMAT_JPEG) {
        if (!io_measure_image(data, size, &pixels, error))
            return false;
        image->mime_type = io_image_mime_type(data, size);
        image->data = io_arena_copy(arena, data, size, 1);
        image->size = size;
        return true;
    }
    bool ok =
        io_decode_image(data, size, &pixels, error) && io_encode_png(&pixels, arena, image, error);
    free(pixels.rgba);
    return ok;
}

static uint32_t add_texture(io_model *model, const char *name, const char *origin, io_bytes bytes,
                            const io_log *log) {
    io_image image = {.name = io_arena_utf8(&model->arena, name, strlen(name))};
    sup_error error;
    if (!io_make_portable_image(&model->arena, bytes.data, bytes.size, &image, &error)) {
        io_say(log, IO_WARNING, "%s: %s; the texture is left out", origin, error.message);
        return IO_NONE;
    }
    json_array_append_new(model->textures,
                          json_pack("{sI}", "source", (json_int_t)model->image_count));
    *IO_APPEND(model->images, model->image_count) = image;
    return (uint32_t)json_array_size(model->textures) - 1;
}

uint32_t io_model_add_texture(io_model *model, const char *name, const uint8_t *data, size_t size,
                              const io_log *log) {
    return add_texture(model, name, name, (io_bytes){(uint8_t *)data, size}, log);
}

uint32_t io_model_add_texture_file(io_model *model, const char *path, const io_log *log) {
    io_bytes bytes;
    sup_error error;
    if (!io_read_file(path, &bytes, &error)) {
        io_say(log, IO_WARNING, "%s; the texture is left out", error.message);
        return IO_NONE;
    }
    uint32_t texture = add_texture(model, io_path_stem(&model->arena, path), path, bytes, log);
    free(bytes.data);
    return texture;
}
