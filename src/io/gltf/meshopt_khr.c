#include "io/gltf/meshopt_khr.h"

#include "io/gltf/little_endian.h"
#include <string.h>

#define GROUP 16 // deltas that share a bit width
#define MOST_BLOCK_ELEMENTS 256
#define MOST_BLOCK_BYTES 8192
#define SHORTEST_TAIL 24

enum { CONTROL_NARROW, CONTROL_WIDE, CONTROL_ZEROS, CONTROL_LITERAL };
enum { CHANNEL_BYTES, CHANNEL_SHORTS, CHANNEL_XOR };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Null if the stream ends first.
static const uint8_t *take(gltf_span *stream, size_t size) {
    if (size > stream->size)
        return NULL;
    *stream = (gltf_span){stream->data + size, stream->size - size};
    return stream->data - size;
}

static unsigned two_bits(const uint8_t *bytes, size_t index) {
    return (bytes[index / 4] >> (2 * (index % 4))) & 3U;
}

// A field of all ones stands for a whole byte that follows the group.
static bool read_group(gltf_span *stream, unsigned width, uint8_t *deltas) {
    const uint8_t *fields = take(stream, GROUP * width / 8);
    unsigned all_ones = (1U << width) - 1;
    for (unsigned i = 0; fields && width > 0 && i < GROUP; i++) {
        unsigned bit = i * width % 8, shift = width == 1 ? bit : 8 - width - bit;
        deltas[i] = (uint8_t)((fields[i * width / 8] >> shift) & all_ones);
        if (width == 8 || deltas[i] != all_ones)
            continue;
        const uint8_t *whole = take(stream, 1);
        if (!whole)
            return false;
        deltas[i] = *whole;
    }
    return fields != NULL;
}

// The deltas of one byte of every element of a block; they are zero to begin with.
static bool read_deltas(gltf_span *stream, unsigned control, size_t count, uint8_t *deltas) {
    static const unsigned widths[] = {0, 1, 2, 4, 8}; // the narrow four, or the wide four
    if (control == CONTROL_ZEROS)
        return true;
    if (control == CONTROL_LITERAL) {
        const uint8_t *bytes = take(stream, count);
        return bytes && memcpy(deltas, bytes, count);
    }
    size_t groups = (count + GROUP - 1) / GROUP;
    const uint8_t *header = take(stream, (groups + 3) / 4);
    for (size_t g = 0; header && g < groups; g++)
        if (!read_group(stream, widths[control + two_bits(header, g)], deltas + GROUP * g))
            return false;
    return header != NULL;
}

// Leaves the block's deltas where its elements will be.
static bool read_block(gltf_span *stream, uint8_t *elements, size_t count, size_t stride) {
    const uint8_t *controls = take(stream, stride / 4);
    for (size_t byte = 0; controls && byte < stride; byte++) {
        uint8_t deltas[MOST_BLOCK_ELEMENTS] = {0};
        if (!read_deltas(stream, two_bits(controls, byte), count, deltas))
            return false;
        for (size_t i = 0; i < count; i++)
            elements[i * stride + byte] = deltas[i];
    }
    return controls != NULL;
}

// Turns four bytes of deltas into values.
static void add_previous(uint8_t *word, const uint8_t *previous, unsigned channel) {
    if ((channel & 15) == CHANNEL_XOR) {
        uint32_t delta = load_unsigned(word, 4), turn = channel >> 4;
        delta = delta >> turn | delta << ((32 - turn) & 31);
        store_unsigned(word, 4, delta ^ load_unsigned(previous, 4));
        return;
    }
    size_t size = channel == CHANNEL_SHORTS ? 2 : 1;
    for (size_t at = 0; at < 4; at += size) {
        uint32_t zigzag = load_unsigned(word + at, size);
        uint32_t delta = zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1;
        store_unsigned(word + at, size, load_unsigned(previous + at, size) + delta);
    }
}

bool gltf_is_meshopt_v1(gltf_span packed) {
    return packed.size > 0 && packed.data[0] == 0xA1;
}

bool gltf_decode_meshopt_v1(uint8_t *elements, size_t count, size_t stride, gltf_span packed) {
    size_t words = stride / 4;
    size_t tail = stride + words < SHORTEST_TAIL ? SHORTEST_TAIL : stride + words;
    if (packed.size < 1 + tail)
        return false;
    const uint8_t *channels = packed.data + packed.size - words, *previous = channels - stride;
    for (size_t w = 0; w < words; w++)
        if (channels[w] > CHANNEL_SHORTS && (channels[w] & 15) != CHANNEL_XOR)
            return false;
    gltf_span stream = {packed.data + 1, packed.size - 1 - tail};
    size_t block = smaller(MOST_BLOCK_BYTES / stride / GROUP * GROUP, MOST_BLOCK_ELEMENTS);
    for (size_t first = 0; first < count; first += block)
        if (!read_block(&stream, elements + first * stride, smaller(block, count - first), stride))
            return false;
    for (size_t i = 0; i < count; previous = elements + stride * i++)
        for (size_t w = 0; w < words; w++)
            add_previous(elements + stride * i + 4 * w, previous + 4 * w, channels[w]);
    return stream.size == 0;
}

// Y, Co, Cg and alpha of K bits become RGBA. Alpha's top bit is always set, which gives K.
static void decode_color(uint8_t *color, size_t size) {
    int64_t luma = load_unsigned(color, size), alpha = load_unsigned(color + 3 * size, size);
    int64_t orange = load_signed(color + size, size), green = load_signed(color + 2 * size, size);
    int64_t one = 1, full = size == 1 ? UINT8_MAX : UINT16_MAX;
    while (one < alpha)
        one = 2 * one + 1;
    alpha &= one / 2;
    int64_t rgba[] = {luma + orange - green, luma + green, luma - orange - green,
                      2 * alpha + (alpha & 1)};
    for (size_t i = 0; i < 4; i++)
        store_unsigned(color + i * size, size, (uint32_t)((rgba[i] * full + one / 2) / one));
}

void gltf_decode_meshopt_colors(void *elements, size_t count, size_t stride) {
    for (size_t i = 0; i < count; i++)
        decode_color((uint8_t *)elements + i * stride, stride / 4);
}
