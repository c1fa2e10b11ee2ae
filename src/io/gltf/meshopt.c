#include "io/gltf/meshopt.h"

#include "io/gltf/budget.h"
#include "io/gltf/meshopt_khr.h"
#include <meshoptimizer.h>

// A version 1 block of 256 elements that do not change takes a byte for every 4 of the stride.
#define MOST_BYTES_PER_PACKED_BYTE 1024

enum { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES };
enum { FILTER_NONE, FILTER_OCTAHEDRAL, FILTER_QUATERNION, FILTER_EXPONENTIAL, FILTER_COLOR };

static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char *const filters[] = {"NONE",        "OCTAHEDRAL", "QUATERNION",
                                      "EXPONENTIAL", "COLOR",      NULL};

typedef struct stream_layout {
    uint32_t count, stride, mode, filter;
} stream_layout;

// meshoptimizer asserts these rules, so they are checked first.
static bool is_allowed(stream_layout layout) {
    uint32_t stride = layout.stride;
    if (layout.mode != MODE_ATTRIBUTES)
        return layout.filter == FILTER_NONE && (stride == 2 || stride == 4) &&
               (layout.mode == MODE_INDICES || layout.count % 3 == 0);
    if (layout.filter == FILTER_OCTAHEDRAL || layout.filter == FILTER_COLOR)
        return stride == 4 || stride == 8;
    if (layout.filter == FILTER_QUATERNION)
        return stride == 8;
    return stride >= 4 && stride <= GLTF_MAX_MESHOPT_STRIDE && stride % 4 == 0;
}

static bool get_layout(gltf_item compression, stream_layout *layout) {
    gltf_item count = gltf_member(compression, "count"), mode = gltf_member(compression, "mode");
    gltf_item stride = gltf_member(compression, "byteStride");
    if (!gltf_require(count) || !gltf_get_size(count, &layout->count) || !gltf_require(stride) ||
        !gltf_get_size(stride, &layout->stride) || !gltf_require(mode) ||
        !gltf_get_choice(mode, modes, &layout->mode) ||
        !gltf_get_choice(gltf_member(compression, "filter"), filters, &layout->filter))
        return false;
    return is_allowed(*layout) ||
           GLTF_FAIL(compression, "mode %s with filter %s cannot have %u elements of %u bytes",
                     modes[layout->mode], filters[layout->filter], layout->count, layout->stride);
}

static bool decode(stream_layout layout, gltf_span packed, uint8_t *data) {
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    if (layout.mode == MODE_ATTRIBUTES && gltf_is_meshopt_v1(packed))
        return gltf_decode_meshopt_v1(data, layout.count, layout.stride, packed);
    return decoders[layout.mode](data, layout.count, layout.stride, packed.data, packed.size) == 0;
}

bool gltf_unpack_meshopt(gltf_item compression, gltf_span packed, gltf_span *unpacked) {
    static void (*const unfilters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp,
        gltf_decode_meshopt_colors};
    stream_layout layout = {0};
    if (!get_layout(compression, &layout))
        return false;
    uint64_t size = (uint64_t)layout.count * layout.stride;
    if (size / MOST_BYTES_PER_PACKED_BYTE > packed.size)
        return GLTF_FAIL(compression, "%zu bytes cannot hold %u elements", packed.size,
                         layout.count);
    if (!gltf_spend(compression, size))
        return false;
    uint8_t *data = IO_ARENA_NEW(&compression.reader->scratch, uint8_t, size);
    if (!decode(layout, packed, data))
        return GLTF_FAIL(compression, "the compressed data is damaged");
    if (unfilters[layout.filter])
        unfilters[layout.filter](data, layout.count, layout.stride);
    *unpacked = (gltf_span){data, size};
    return true;
}
