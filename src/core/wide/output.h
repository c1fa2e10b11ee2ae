// Writes lanes to the caller's strided arrays, which need not be aligned.
#ifndef SUP_CORE_WIDE_OUTPUT_H
#define SUP_CORE_WIDE_OUTPUT_H

#include "core/wide/wide.h"
#include <string.h>

// For a loop over rows `stride` bytes apart: asks for the first `size` bytes of one that is some
// way on. Kernels that work hard on each row do not reach far enough ahead by themselves.
WIDE_INLINE void prefetch_ahead(const void *row, size_t stride, size_t size) {
    enum { ROWS_AHEAD = 12, CACHE_LINE = 64 };
    uintptr_t ahead = (uintptr_t)row + ROWS_AHEAD * stride;
    for (size_t at = 0; at < size; at += CACHE_LINE)
        prefetch((const void *)(ahead + at)); // NOLINT: a pointer may not go past its array
}

// The first `size` bytes of each of the first `count` lanes.
WIDE_INLINE void wide_put_each(char *to, size_t stride, size_t size, size_t count, wide3 a,
                               wide w) {
    _Alignas(64) sup_float4 each[WIDE_LANES];
    wide4_store(each, a, w);
    for (size_t lane = 0; lane < count; lane++)
        memcpy(to + lane * stride, &each[lane], size);
}

// Writes the first `count` lanes to the elements from `first` on.
WIDE_INLINE void wide3_put(sup_buffer buffer, size_t first, size_t count, wide3 a) {
    size_t size = sizeof(sup_vec3), stride = buffer.stride ? buffer.stride : size;
    char *to = (char *)buffer.data + first * stride;
#ifdef WIDE_INTERLEAVES
    if (stride == size && count == WIDE_LANES) {
        wide_interleave_3((float *)to, a.x, a.y, a.z);
        return;
    }
#endif
    wide_put_each(to, stride, size, count, a, a.z);
}

WIDE_INLINE void wide4_put(sup_buffer buffer, size_t first, size_t count, wide3 a, wide w) {
    size_t size = sizeof(sup_float4), stride = buffer.stride ? buffer.stride : size;
    char *to = (char *)buffer.data + first * stride;
#ifdef WIDE_INTERLEAVES
    if (stride == size && count == WIDE_LANES) {
        wide_interleave_4((float *)to, a.x, a.y, a.z, w);
        return;
    }
#endif
    wide_put_each(to, stride, size, count, a, w);
}

#endif
