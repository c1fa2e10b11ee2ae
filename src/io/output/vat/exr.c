// OpenEXR in scan lines with ZIP compression, a block at a time.
#include "io/output/vat/vat.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they are stored");

enum { BLOCK_ROWS = 16, TYPE_HALF = 1, TYPE_FLOAT = 2, ZIP_COMPRESSION = 3 };

typedef struct block {
    const void *bytes;
    uint32_t size;
} block;

// For a value from 0 to 1. Ties round up.
static uint16_t half_of(float value) {
    if (value < 0x1p-14F) // the least normal half
        return (uint16_t)(value * 0x1p24 + 0.5);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint16_t)((bits - ((127U - 15) << 23) + (1U << 12)) >> 13);
}

// Each row has its channels in the order of the alphabet. Returns the size.
static size_t gather_rows(const io_vat *vat, size_t top, uint32_t bits, uint8_t *bytes) {
    size_t width = vat->layout.width, size = 0;
    for (size_t y = top; y < top + BLOCK_ROWS && y < vat->layout.height; y++) {
        io_spill_use(vat->recording->spill, 3 * width * sizeof(float));
        for (size_t channel = 3; channel-- > 0; size += width * bits / 8) {
            const float *row = vat->planes[channel] + y * width;
            if (bits == 32)
                memcpy(bytes + size, row, width * sizeof *row);
            for (size_t x = 0; bits == 16 && x < width; x++)
                memcpy(bytes + size + 2 * x, &(uint16_t){half_of(row[x])}, 2);
        }
    }
    return size;
}

// The even bytes and then the odd ones, each as its difference from the one before.
static void predict(const uint8_t *bytes, size_t size, uint8_t *differences) {
    uint8_t before = 128;
    for (size_t start = 0; start < 2; start++)
        for (size_t i = start; i < size; i += 2) {
            *differences++ = (uint8_t)(bytes[i] - before + 128);
            before = bytes[i];
        }
}

// A block that does not shrink is stored as it is.
static void compress_blocks(const io_vat *vat, uint32_t bits, block *blocks, io_arena *arena) {
    size_t most = (size_t)vat->layout.width * BLOCK_ROWS * 3 * bits / 8;
    uint8_t *plain = io_allocate(3, most), *differences = plain + most, *packed = plain + 2 * most;
    for (size_t top = 0; top < vat->layout.height; top += BLOCK_ROWS) {
        size_t size = gather_rows(vat, top, bits, plain);
        predict(plain, size, differences);
        uLongf packed_size = size - 1;
        int status = compress(packed, &packed_size, differences, size);
        if (status == Z_MEM_ERROR)
            io_out_of_memory();
        bool shrinks = status == Z_OK;
        size = shrinks ? packed_size : size;
        *blocks++ =
            (block){io_spill_copy(vat->recording->spill, arena, shrinks ? packed : plain, size, 1),
                    (uint32_t)size};
    }
    free(plain);
}

// Returns how many bytes it takes.
static size_t put_attribute(FILE *stream, const char *name, const char *type, const void *value,
                            uint32_t size) {
    fwrite(name, 1, strlen(name) + 1, stream);
    fwrite(type, 1, strlen(type) + 1, stream);
    fwrite(&size, sizeof size, 1, stream);
    fwrite(value, 1, size, stream);
    return strlen(name) + strlen(type) + 2 + sizeof size + size;
}

// Likewise.
static size_t put_header(FILE *stream, const io_vat_layout *layout, uint32_t bits) {
    const uint32_t magic_and_version[2] = {20000630, 2};
    const uint32_t window[4] = {0, 0, layout->width - 1, layout->height - 1};
    const uint32_t type_and_sampling[4] = {bits == 16 ? TYPE_HALF : TYPE_FLOAT, 0, 1, 1};
    const float one = 1, center[2] = {0, 0};
    enum { CHANNEL_BYTES = 2 + sizeof type_and_sampling };
    char channels[3 * CHANNEL_BYTES + 1] = {0};
    for (size_t i = 0; i < 3; i++) {
        channels[i * CHANNEL_BYTES] = "BGR"[i];
        memcpy(channels + i * CHANNEL_BYTES + 2, type_and_sampling, sizeof type_and_sampling);
    }
    fwrite(magic_and_version, sizeof magic_and_version, 1, stream);
    size_t size = sizeof magic_and_version;
    size += put_attribute(stream, "channels", "chlist", channels, sizeof channels);
    size += put_attribute(stream, "compression", "compression", &(uint8_t){ZIP_COMPRESSION}, 1);
    size += put_attribute(stream, "dataWindow", "box2i", window, sizeof window);
    size += put_attribute(stream, "displayWindow", "box2i", window, sizeof window);
    size += put_attribute(stream, "lineOrder", "lineOrder", &(uint8_t){0}, 1); // from the top
    size += put_attribute(stream, "pixelAspectRatio", "float", &one, sizeof one);
    size += put_attribute(stream, "screenWindowCenter", "v2f", center, sizeof center);
    size += put_attribute(stream, "screenWindowWidth", "float", &one, sizeof one);
    fputc(0, stream);
    return size + 1;
}

void io_vat_write_exr(FILE *stream, const io_vat *vat, uint32_t bits) {
    io_arena arena = {0};
    uint32_t count = (vat->layout.height + BLOCK_ROWS - 1) / BLOCK_ROWS;
    block *blocks = IO_ARENA_NEW(&arena, block, count);
    compress_blocks(vat, bits, blocks, &arena);
    uint64_t offset = put_header(stream, &vat->layout, bits) + count * sizeof offset;
    for (uint32_t i = 0; i < count; i++) {
        fwrite(&offset, sizeof offset, 1, stream);
        offset += sizeof(uint32_t[2]) + blocks[i].size;
    }
    for (uint32_t i = 0; i < count; i++) {
        fwrite((uint32_t[]){i * BLOCK_ROWS, blocks[i].size}, sizeof(uint32_t), 2, stream);
        io_spill_write(vat->recording->spill, blocks[i].bytes, blocks[i].size, stream);
    }
    io_arena_free(&arena);
}
