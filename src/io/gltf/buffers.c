#include "io/gltf/buffers.h"

#include "io/gltf/meshopt.h"
#include "io/gltf/uri.h"
#include <string.h>

static gltf_span *cache_entry(gltf_span **cache, gltf_item list, uint32_t index) {
    if (!*cache)
        *cache = IO_ARENA_NEW(&list.reader->scratch, gltf_span, gltf_length(list));
    return *cache + index;
}

static bool load_buffer(gltf_item buffer, bool is_first, gltf_span *loaded) {
    gltf_item uri = gltf_member(buffer, "uri"), length = gltf_member(buffer, "byteLength");
    gltf_span bytes = buffer.reader->binary_chunk;
    uint32_t size = 0;
    if (!gltf_require(length) || !gltf_get_size(length, &size))
        return false;
    if (!uri.json && (!is_first || !bytes.data))
        return GLTF_FAIL(buffer, "has no uri, and there is no binary chunk for it");
    if (uri.json && !gltf_load_uri(uri, &bytes))
        return false;
    const char *file = json_string_value(uri.json);
    if (bytes.size < size)
        return GLTF_FAIL(buffer, "%.100s is cut short: it has %zu of its %u bytes",
                         file && strncmp(file, "data:", 5) != 0 ? file : "its data", bytes.size,
                         size);
    *loaded = (gltf_span){bytes.data, size};
    return true;
}

// `range` has a buffer, a byteOffset and a byteLength.
static bool slice_buffer(gltf_item range, gltf_span *slice) {
    gltf_item buffers = gltf_top(range.reader, "buffers");
    gltf_item length = gltf_member(range, "byteLength");
    uint32_t index = 0, offset = 0, size = 0;
    if (!gltf_require_index(gltf_member(range, "buffer"), "buffers", &index) ||
        !gltf_get_size(gltf_member(range, "byteOffset"), &offset) || !gltf_require(length) ||
        !gltf_get_size(length, &size))
        return false;
    gltf_span *buffer = cache_entry(&range.reader->buffers, buffers, index);
    if (!buffer->data && !load_buffer(gltf_element(buffers, index), index == 0, buffer))
        return false;
    if ((uint64_t)offset + size > buffer->size)
        return GLTF_FAIL(range, "%u bytes from byte %u run past the end of buffers[%u], at %zu",
                         size, offset, index, buffer->size);
    *slice = (gltf_span){buffer->data + offset, size};
    return true;
}

static bool load_view(gltf_item view, gltf_span *bytes) {
    gltf_item compression = gltf_extension(view, "KHR_meshopt_compression");
    if (!compression.json)
        compression = gltf_extension(view, "EXT_meshopt_compression");
    if (!compression.json)
        return slice_buffer(view, bytes);
    gltf_span packed;
    return slice_buffer(compression, &packed) && gltf_unpack_meshopt(compression, packed, bytes);
}

bool gltf_open_view(gltf_item reference, gltf_view *view) {
    uint32_t index = 0;
    if (!gltf_require_index(reference, "bufferViews", &index))
        return false;
    gltf_item views = gltf_top(reference.reader, "bufferViews"), item = gltf_element(views, index);
    gltf_span *bytes = cache_entry(&reference.reader->views, views, index);
    if (!bytes->data && !load_view(item, bytes))
        return false;
    *view = (gltf_view){*bytes, 0};
    return gltf_get_size(gltf_member(item, "byteStride"), &view->stride);
}
