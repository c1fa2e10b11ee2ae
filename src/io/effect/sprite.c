#include "io/effect/sprite.h"

#include "io/support/base64.h"
#include "io/support/file.h"
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define MAX_SIDE 4096
#define MAX_INFLATED_MIB 64
#define GZIP_OR_ZLIB (MAX_WBITS + 32)

static bool decode(io_arena *arena, io_bytes image, io_effect_sprite *sprite, sup_error *error) {
    io_pixels pixels;
    if (!io_measure_image(image.data, image.size, &pixels, error))
        return false;
    if (pixels.width > MAX_SIDE || pixels.height > MAX_SIDE)
        return IO_FAIL(error, SUP_ERROR_LIMIT,
                       "the image is %u x %u; an effect's limit is %d a side", pixels.width,
                       pixels.height, MAX_SIDE);
    if (!io_decode_image(image.data, image.size, &pixels, error))
        return false;
    io_arena_adopt(arena, pixels.rgba);
    *sprite = (io_effect_sprite){pixels, NULL};
    return true;
}

bool io_load_sprite(io_arena *arena, const char *path, const char *name, io_effect_sprite *sprite,
                    sup_error *error) {
    const char *file = io_find_companion(arena, path, name);
    io_bytes image;
    if (!io_read_file(file, &image, error))
        return false;
    bool ok = decode(arena, image, sprite, error);
    free(image.data);
    if (ok)
        sprite->file = file;
    else
        io_add_context(error, "%s", file);
    return ok;
}

static bool is_deflated(io_bytes bytes) {
    const uint8_t *data = bytes.data;
    return bytes.size >= 2 && ((data[0] == 0x1F && data[1] == 0x8B) ||
                               (data[0] == 0x78 && (data[0] << 8 | data[1]) % 31 == 0));
}

// Either way, free `to->data`.
static bool inflate_all(io_bytes from, io_bytes *to, sup_error *error) {
    const size_t most = (size_t)MAX_INFLATED_MIB << 20;
    z_stream stream = {.next_in = from.data, .avail_in = (uInt)from.size};
    int status = inflateInit2(&stream, GZIP_OR_ZLIB);
    for (size_t room = 1 << 15; status == Z_OK && to->size <= most; room *= 2) {
        to->data = io_resize(to->data, room + 1, 1);
        stream.next_out = to->data + to->size;
        stream.avail_out = (uInt)(room + 1 - to->size);
        status = inflate(&stream, Z_NO_FLUSH);
        to->size = stream.total_out;
        if (status == Z_OK && stream.avail_out > 0)
            status = Z_BUF_ERROR; // the input ran out
    }
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR)
        io_out_of_memory();
    if (to->size > most)
        return IO_FAIL(error, SUP_ERROR_LIMIT, "it unpacks to more than the limit of %d MiB",
                       MAX_INFLATED_MIB);
    return status == Z_STREAM_END ||
           IO_FAIL(error, SUP_ERROR_BAD_DATA, "its packed data is damaged or cut short");
}

bool io_unpack_sprite(io_arena *arena, const char *text, io_effect_sprite *sprite,
                      sup_error *error) {
    io_bytes packed = {io_arena_copy(arena, text, strlen(text) + 1, 1), strlen(text)};
    if (!io_base64_decode(packed.data, &packed.size))
        return IO_FAIL(error, SUP_ERROR_BAD_DATA, "character %zu is not base64", packed.size + 1);
    if (!is_deflated(packed))
        return decode(arena, packed, sprite, error);
    io_bytes image = {0};
    bool ok = inflate_all(packed, &image, error) && decode(arena, image, sprite, error);
    free(image.data);
    return ok;
}

bool io_cut_sprite(io_effect_sprite *sprite, uint32_t side, uint32_t cell, sup_error *error) {
    io_effect_sprite sheet = *sprite;
    size_t width = sheet.pixels.width, columns = width / side;
    *sprite = (io_effect_sprite){0};
    if (cell >= columns * (sheet.pixels.height / side))
        return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s: it has no cell %u of %u pixels a side",
                       sheet.file, cell, side);
    uint8_t *rgba = sheet.pixels.rgba;
    const uint8_t *corner = rgba + (cell / columns * width + cell % columns) * side * 4;
    for (size_t row = 0; row < side; row++)
        memmove(rgba + row * side * 4, corner + row * width * 4, (size_t)side * 4);
    sprite->pixels = (io_pixels){side, side, rgba};
    return true;
}

bool io_sprite_uri_text(io_arena *arena, const io_effect_sprite *sprite, const char **text,
                        sup_error *error) {
    *text = NULL;
    if (!sprite->pixels.rgba)
        return true;
    io_image png;
    if (!io_encode_png(&sprite->pixels, arena, &png, error))
        return false;
    *text = io_arena_print(arena, "\"data:image/png;base64,%s\"",
                           io_base64_encode(arena, png.data, png.size));
    return true;
}
