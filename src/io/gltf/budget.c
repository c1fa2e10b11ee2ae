#include "io/gltf/budget.h"

#define ALWAYS_ALLOWED ((uint64_t)256 << 20)
#define MOST_GROWTH 1000 // sparse morphs of a large mesh come to a few hundred
#define NEVER_ALLOWED ((uint64_t)4 << 30)

bool gltf_spend(gltf_item item, uint64_t bytes) {
    gltf_reader *reader = item.reader;
    uint64_t limit = ALWAYS_ALLOWED + MOST_GROWTH * reader->bytes_read;
    if (limit > NEVER_ALLOWED)
        limit = NEVER_ALLOWED;
    if (reader->bytes_unpacked + bytes > limit)
        return GLTF_FAIL_AS(
            SUP_ERROR_LIMIT, item,
            "the model unpacks to more than %u MiB, the limit for a file of its size",
            (unsigned)(limit >> 20));
    reader->bytes_unpacked += bytes;
    return true;
}

void *gltf_allocate(gltf_item item, uint64_t count, size_t size) {
    if (!gltf_spend(item, count * size))
        return NULL;
    return io_arena_adopt(&item.reader->model->arena, io_allocate(count, size));
}
