#include "io/model/image_extent.h"

#include <string.h>

// Bytes past the end count as 0.
static uint64_t byte_at(io_bytes file, uint64_t at) {
    return at < file.size ? file.data[at] : 0;
}

static uint64_t big_endian(io_bytes file, uint64_t at, uint64_t size) {
    uint64_t number = 0;
    for (uint64_t i = 0; i < size; i++)
        number = number << 8 | byte_at(file, at + i);
    return number;
}

static uint64_t little_endian(io_bytes file, uint64_t at, uint64_t size) {
    uint64_t number = 0;
    for (uint64_t i = size; i-- > 0;)
        number = number << 8 | byte_at(file, at + i);
    return number;
}

// A chunk is its length, its type, its data and a checksum.
bool io_is_whole_png(io_bytes file) {
    for (uint64_t at = 8; at + 12 <= file.size; at += 12 + big_endian(file, at, 4))
        if (memcmp(file.data + at + 4, "IEND", 4) == 0)
            return true;
    return false;
}

// Segments before the first scan are passed over, since one may hold a whole thumbnail.
bool io_is_whole_jpeg(io_bytes file) {
    enum { MARK = 0xFF, START_OF_SCAN = 0xDA };
    uint64_t at = 2;
    while (byte_at(file, at) == MARK && byte_at(file, at + 1) != START_OF_SCAN)
        at += byte_at(file, at + 1) == MARK ? 1 : 2 + big_endian(file, at + 2, 2);
    return at < file.size && memmem(file.data + at, file.size - at, "\xFF\xD9", 2);
}

// Rows are padded to 4 bytes, though some writers leave the last one short of that.
bool io_is_whole_bmp(io_bytes file, uint64_t width, uint64_t height) {
    bool has_old_header = little_endian(file, 14, 4) == 12;
    uint64_t row = (width * little_endian(file, has_old_header ? 24 : 28, 2) + 7) / 8;
    return row > 0 &&
           little_endian(file, 10, 4) + (height - 1) * ((row + 3) / 4 * 4) + row <= file.size;
}

bool io_is_whole_tga(io_bytes file, uint64_t width, uint64_t height) {
    enum { HEADER = 18, PACKED = 8, REPEATS = 0x80 };
    uint64_t pixel = (byte_at(file, 16) + 7) / 8, left = width * height;
    uint64_t palette = byte_at(file, 1) * little_endian(file, 5, 2) * ((byte_at(file, 7) + 7) / 8);
    uint64_t at = HEADER + byte_at(file, 0) + palette;
    if (!(byte_at(file, 2) & PACKED))
        return at + left * pixel <= file.size;
    while (left > 0 && at < file.size) {
        uint64_t run = file.data[at] % REPEATS + 1U;
        run = run < left ? run : left;
        at += 1 + (file.data[at] & REPEATS ? 1 : run) * pixel;
        left -= run;
    }
    return left == 0 && at <= file.size;
}
