// The wide type in plain C, which defines what the others must do to the bit.
#ifndef SUP_CORE_WIDE_SCALAR_H
#define SUP_CORE_WIDE_SCALAR_H

#include "core/lanes.h"
#include "core/math.h"

enum { WIDE_LANES = 4 };

typedef sup_float4 wide;
typedef sup_float4 wide_mask; // 1 or 0

static inline wide wide_set(float a) {
    return (wide){a, a, a, a};
}

// Addresses are aligned to the type's size.
static inline wide wide_load(const float *from) {
    return *(const wide *)from;
}

static inline void wide_store(float *to, wide a) {
    *(wide *)to = a;
}

static inline wide wide_add(wide a, wide b) {
    return (wide){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

static inline wide wide_sub(wide a, wide b) {
    return (wide){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

static inline wide wide_mul(wide a, wide b) {
    return (wide){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}

static inline wide wide_div(wide a, wide b) {
    return (wide){a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w};
}

static inline wide wide_sqrt(wide a) {
    return (wide){sqrtf(a.x), sqrtf(a.y), sqrtf(a.z), sqrtf(a.w)};
}

static inline wide wide_abs(wide a) {
    return (wide){fabsf(a.x), fabsf(a.y), fabsf(a.z), fabsf(a.w)};
}

// These two give b if either is NaN.
static inline wide wide_min(wide a, wide b) {
    return (wide){min_f(a.x, b.x), min_f(a.y, b.y), min_f(a.z, b.z), min_f(a.w, b.w)};
}

static inline wide wide_max(wide a, wide b) {
    return (wide){max_f(a.x, b.x), max_f(a.y, b.y), max_f(a.z, b.z), max_f(a.w, b.w)};
}

static inline wide_mask wide_less(wide a, wide b) {
    return (wide_mask){a.x < b.x, a.y < b.y, a.z < b.z, a.w < b.w};
}

static inline wide wide_select(wide_mask mask, wide a, wide b) {
    return (wide){mask.x != 0 ? a.x : b.x, mask.y != 0 ? a.y : b.y, mask.z != 0 ? a.z : b.z,
                  mask.w != 0 ? a.w : b.w};
}

static inline bool wide_any(wide_mask mask) {
    return mask.x + mask.y + mask.z + mask.w != 0;
}

// Lane 0 is the lowest bit.
static inline uint32_t wide_bits(wide_mask mask) {
    return (uint32_t)(mask.x + 2 * mask.y + 4 * mask.z + 8 * mask.w);
}

// A row holds whole vertices side by side: those at index[0], index[4] and so on.
static inline wide wide_gather_row(const sup_float4 *from, const uint32_t *index) {
    return from[*index];
}

static inline void wide_scatter_row(sup_float4 *to, const uint32_t *index, wide row) {
    to[*index] = row;
}

// Each vertex's w in all four of its places.
static inline wide wide_spread_w(wide row) {
    return wide_set(row.w);
}

// Within each group of four lanes, interleaves the first or the last halves of a and b.
static inline wide wide_zip_low(wide a, wide b) {
    return (wide){a.x, b.x, a.y, b.y};
}

static inline wide wide_zip_high(wide a, wide b) {
    return (wide){a.z, b.z, a.w, b.w};
}

#endif
