// The wide type in SSE2. scalar.h says what each function does.
#ifndef SUP_CORE_WIDE_SSE2_H
#define SUP_CORE_WIDE_SSE2_H

#include "core/lanes.h"
#include <emmintrin.h>

enum { WIDE_LANES = 4 };

typedef __m128 wide;
typedef __m128 wide_mask;

static inline wide wide_set(float a) {
    return _mm_set1_ps(a);
}

static inline wide wide_load(const float *from) {
    return _mm_load_ps(from);
}

static inline void wide_store(float *to, wide a) {
    _mm_store_ps(to, a);
}

static inline wide wide_load_any(const float *from) {
    return wide_load(from);
}

static inline void wide_store_any(float *to, wide a) {
    wide_store(to, a);
}

static inline wide wide_add(wide a, wide b) {
    return _mm_add_ps(a, b);
}

static inline wide wide_sub(wide a, wide b) {
    return _mm_sub_ps(a, b);
}

static inline wide wide_mul(wide a, wide b) {
    return _mm_mul_ps(a, b);
}

static inline wide wide_div(wide a, wide b) {
    return _mm_div_ps(a, b);
}

static inline wide wide_sqrt(wide a) {
    return _mm_sqrt_ps(a);
}

static inline wide wide_abs(wide a) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), a);
}

static inline wide wide_min(wide a, wide b) {
    return _mm_min_ps(a, b);
}

static inline wide wide_max(wide a, wide b) {
    return _mm_max_ps(a, b);
}

static inline wide_mask wide_less(wide a, wide b) {
    return _mm_cmplt_ps(a, b);
}

static inline wide wide_select(wide_mask mask, wide a, wide b) {
    return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}

static inline bool wide_any(wide_mask mask) {
    return _mm_movemask_ps(mask) != 0;
}

static inline uint32_t wide_bits(wide_mask mask) {
    return (uint32_t)_mm_movemask_ps(mask);
}

typedef __m128i wide_int;

static inline wide_int wide_int_set(uint32_t a) {
    return _mm_set1_epi32((int)a);
}

static inline wide_int wide_int_load(const uint32_t *from) {
    return _mm_load_si128((const wide_int *)from);
}

static inline wide_int wide_int_and(wide_int a, wide_int b) {
    return _mm_and_si128(a, b);
}

static inline wide_int wide_int_mul(wide_int a, wide_int b) {
    wide_int even = _mm_mul_epu32(a, b),
             odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 8), _mm_shuffle_epi32(odd, 8));
}

static inline wide wide_of_int(wide_int a) {
    return _mm_cvtepi32_ps(a);
}

static inline wide wide_gather_row(const sup_float4 *from, const uint32_t *index) {
    return _mm_load_ps(&from[*index].x);
}

static inline void wide_scatter_row(sup_float4 *to, const uint32_t *index, wide row) {
    _mm_store_ps(&to[*index].x, row);
}

static inline wide wide_spread_w(wide row) {
    return _mm_shuffle_ps(row, row, 0xFF);
}

static inline wide wide_zip_low(wide a, wide b) {
    return _mm_unpacklo_ps(a, b);
}

static inline wide wide_zip_high(wide a, wide b) {
    return _mm_unpackhi_ps(a, b);
}

#endif
