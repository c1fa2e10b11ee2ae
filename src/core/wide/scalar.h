// The wide type lane by lane, which defines what the others must do to the bit.
#ifndef SUP_CORE_WIDE_SCALAR_H
#define SUP_CORE_WIDE_SCALAR_H

#include "core/lanes.h"
#include "core/math.h"

enum { WIDE_LANES = 4 };

// A struct works everywhere, but gcc takes four times as long to compile the kernels with one.
#if defined(__GNUC__) && !defined(__clang__)
typedef float wide __attribute__((vector_size(16), may_alias));
#define LANES(...) ((wide){__VA_ARGS__})
#define LANE(a, i) (a)[i]
#define LANEWISE(a, op, b) ((a)op(b))
#else
typedef struct wide {
    float lanes[WIDE_LANES];
} wide;
#define LANES(...) ((wide){{__VA_ARGS__}})
#define LANE(a, i) (a).lanes[i]
#define LANEWISE(a, op, b)                                                                         \
    LANES(LANE(a, 0) op LANE(b, 0), LANE(a, 1) op LANE(b, 1), LANE(a, 2) op LANE(b, 2),            \
          LANE(a, 3) op LANE(b, 3))
#endif

typedef wide wide_mask; // 1 or 0

static inline wide wide_set(float a) {
    return LANES(a, a, a, a);
}

// Addresses are aligned to the type's size.
static inline wide wide_load(const float *from) {
    return *(const wide *)from;
}

static inline void wide_store(float *to, wide a) {
    *(wide *)to = a;
}

// These two need only the alignment of a sup_float4 in its array.
static inline wide wide_load_any(const float *from) {
    return wide_load(from);
}

static inline void wide_store_any(float *to, wide a) {
    wide_store(to, a);
}

static inline wide wide_add(wide a, wide b) {
    return LANEWISE(a, +, b);
}

static inline wide wide_sub(wide a, wide b) {
    return LANEWISE(a, -, b);
}

static inline wide wide_mul(wide a, wide b) {
    return LANEWISE(a, *, b);
}

static inline wide wide_div(wide a, wide b) {
    return LANEWISE(a, /, b);
}

static inline wide wide_sqrt(wide a) {
    return LANES(sqrtf(LANE(a, 0)), sqrtf(LANE(a, 1)), sqrtf(LANE(a, 2)), sqrtf(LANE(a, 3)));
}

static inline wide wide_abs(wide a) {
    return LANES(fabsf(LANE(a, 0)), fabsf(LANE(a, 1)), fabsf(LANE(a, 2)), fabsf(LANE(a, 3)));
}

// These two give b if either is NaN.
static inline wide wide_min(wide a, wide b) {
    return LANES(min_f(LANE(a, 0), LANE(b, 0)), min_f(LANE(a, 1), LANE(b, 1)),
                 min_f(LANE(a, 2), LANE(b, 2)), min_f(LANE(a, 3), LANE(b, 3)));
}

static inline wide wide_max(wide a, wide b) {
    return LANES(max_f(LANE(a, 0), LANE(b, 0)), max_f(LANE(a, 1), LANE(b, 1)),
                 max_f(LANE(a, 2), LANE(b, 2)), max_f(LANE(a, 3), LANE(b, 3)));
}

static inline wide_mask wide_less(wide a, wide b) {
    return LANES(LANE(a, 0) < LANE(b, 0), LANE(a, 1) < LANE(b, 1), LANE(a, 2) < LANE(b, 2),
                 LANE(a, 3) < LANE(b, 3));
}

static inline wide wide_select(wide_mask mask, wide a, wide b) {
    return LANES(
        LANE(mask, 0) != 0 ? LANE(a, 0) : LANE(b, 0), LANE(mask, 1) != 0 ? LANE(a, 1) : LANE(b, 1),
        LANE(mask, 2) != 0 ? LANE(a, 2) : LANE(b, 2), LANE(mask, 3) != 0 ? LANE(a, 3) : LANE(b, 3));
}

static inline bool wide_any(wide_mask mask) {
    return LANE(mask, 0) + LANE(mask, 1) + LANE(mask, 2) + LANE(mask, 3) != 0;
}

// Lane 0 is the lowest bit.
static inline uint32_t wide_bits(wide_mask mask) {
    return (uint32_t)(LANE(mask, 0) + 2 * LANE(mask, 1) + 4 * LANE(mask, 2) + 8 * LANE(mask, 3));
}

// Whole numbers, which wrap at 2^32.
typedef struct wide_int {
    uint32_t lanes[WIDE_LANES];
} wide_int;

static inline wide_int wide_int_set(uint32_t a) {
    return (wide_int){{a, a, a, a}};
}

static inline wide_int wide_int_load(const uint32_t *from) {
    return (wide_int){{from[0], from[1], from[2], from[3]}};
}

static inline wide_int wide_int_and(wide_int a, wide_int b) {
    for (int i = 0; i < WIDE_LANES; i++)
        a.lanes[i] &= b.lanes[i];
    return a;
}

static inline wide_int wide_int_mul(wide_int a, wide_int b) {
    for (int i = 0; i < WIDE_LANES; i++)
        a.lanes[i] *= b.lanes[i];
    return a;
}

// Takes them as signed.
static inline wide wide_of_int(wide_int a) {
    return LANES((float)(int32_t)a.lanes[0], (float)(int32_t)a.lanes[1], (float)(int32_t)a.lanes[2],
                 (float)(int32_t)a.lanes[3]);
}

// A row holds whole vertices side by side: those at index[0], index[4] and so on.
static inline wide wide_gather_row(const sup_float4 *from, const uint32_t *index) {
    return wide_load(&from[*index].x);
}

static inline void wide_scatter_row(sup_float4 *to, const uint32_t *index, wide row) {
    wide_store(&to[*index].x, row);
}

// Each vertex's w in all four of its places.
static inline wide wide_spread_w(wide row) {
    return wide_set(LANE(row, 3));
}

// Within each group of four lanes, interleaves the first or the last halves of a and b.
static inline wide wide_zip_low(wide a, wide b) {
    return LANES(LANE(a, 0), LANE(b, 0), LANE(a, 1), LANE(b, 1));
}

static inline wide wide_zip_high(wide a, wide b) {
    return LANES(LANE(a, 2), LANE(b, 2), LANE(a, 3), LANE(b, 3));
}

#endif
