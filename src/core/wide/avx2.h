// The wide type in AVX2. scalar.h says what each function does.
#ifndef SUP_CORE_WIDE_AVX2_H
#define SUP_CORE_WIDE_AVX2_H

#include "core/lanes.h"
#include <immintrin.h>

enum { WIDE_LANES = 8 };

typedef __m256 wide;
typedef __m256 wide_mask;

static inline wide wide_set(float a) {
    return _mm256_set1_ps(a);
}

static inline wide wide_load(const float *from) {
    return _mm256_load_ps(from);
}

static inline void wide_store(float *to, wide a) {
    _mm256_store_ps(to, a);
}

static inline wide wide_load_any(const float *from) {
    return _mm256_loadu_ps(from);
}

static inline void wide_store_any(float *to, wide a) {
    _mm256_storeu_ps(to, a);
}

static inline wide wide_add(wide a, wide b) {
    return _mm256_add_ps(a, b);
}

static inline wide wide_sub(wide a, wide b) {
    return _mm256_sub_ps(a, b);
}

static inline wide wide_mul(wide a, wide b) {
    return _mm256_mul_ps(a, b);
}

static inline wide wide_div(wide a, wide b) {
    return _mm256_div_ps(a, b);
}

static inline wide wide_sqrt(wide a) {
    return _mm256_sqrt_ps(a);
}

static inline wide wide_abs(wide a) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a);
}

static inline wide wide_min(wide a, wide b) {
    return _mm256_min_ps(a, b);
}

static inline wide wide_max(wide a, wide b) {
    return _mm256_max_ps(a, b);
}

static inline wide_mask wide_less(wide a, wide b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

static inline wide wide_select(wide_mask mask, wide a, wide b) {
    return _mm256_blendv_ps(b, a, mask);
}

static inline bool wide_any(wide_mask mask) {
    return _mm256_movemask_ps(mask) != 0;
}

static inline uint32_t wide_bits(wide_mask mask) {
    return (uint32_t)_mm256_movemask_ps(mask);
}

typedef __m256i wide_int;

static inline wide_int wide_int_set(uint32_t a) {
    return _mm256_set1_epi32((int)a);
}

static inline wide_int wide_int_load(const uint32_t *from) {
    return _mm256_load_si256((const wide_int *)from);
}

static inline wide_int wide_int_and(wide_int a, wide_int b) {
    return _mm256_and_si256(a, b);
}

static inline wide_int wide_int_mul(wide_int a, wide_int b) {
    return _mm256_mullo_epi32(a, b);
}

static inline wide wide_of_int(wide_int a) {
    return _mm256_cvtepi32_ps(a);
}

static inline wide wide_gather_row(const sup_float4 *from, const uint32_t *index) {
    return _mm256_loadu2_m128(&from[index[4]].x, &from[index[0]].x);
}

static inline void wide_scatter_row(sup_float4 *to, const uint32_t *index, wide row) {
    _mm256_storeu2_m128(&to[index[4]].x, &to[index[0]].x, row);
}

// As in avx512.h.
#define WIDE_TAKES_OFFSETS

static inline wide wide_take_row(const sup_float4 *from, const uint32_t *offset) {
    return _mm256_loadu2_m128(vertex_at(from, offset[4]), vertex_at(from, offset[0]));
}

static inline void wide_put_row(sup_float4 *to, const uint32_t *offset, wide row) {
    _mm256_storeu2_m128((float *)vertex_at(to, offset[4]), (float *)vertex_at(to, offset[0]), row);
}

static inline wide wide_spread_w(wide row) {
    return _mm256_shuffle_ps(row, row, 0xFF);
}

static inline wide wide_zip_low(wide a, wide b) {
    return _mm256_unpacklo_ps(a, b);
}

static inline wide wide_zip_high(wide a, wide b) {
    return _mm256_unpackhi_ps(a, b);
}

// As in avx512.h.
#define WIDE_INTERLEAVES

static inline void wide_interleave_3(float *to, wide x, wide y, wide z) {
    // Each lane goes to the place that it has in whichever of the three stores takes it.
    x = _mm256_permutevar8x32_ps(x, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5));
    y = _mm256_permutevar8x32_ps(y, _mm256_setr_epi32(5, 0, 3, 6, 1, 4, 7, 2));
    z = _mm256_permutevar8x32_ps(z, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7));
    _mm256_storeu_ps(to, _mm256_blend_ps(_mm256_blend_ps(x, y, 0x92), z, 0x24));
    _mm256_storeu_ps(to + 8, _mm256_blend_ps(_mm256_blend_ps(x, y, 0x24), z, 0x49));
    _mm256_storeu_ps(to + 16, _mm256_blend_ps(_mm256_blend_ps(x, y, 0x49), z, 0x92));
}

static inline void wide_interleave_4(float *to, wide x, wide y, wide z, wide w) {
    for (size_t i = 0; i < 2; i++) {
        wide xz = i ? wide_zip_high(x, z) : wide_zip_low(x, z);
        wide yw = i ? wide_zip_high(y, w) : wide_zip_low(y, w);
        wide even = wide_zip_low(xz, yw), odd = wide_zip_high(xz, yw);
        _mm256_storeu_ps(to + 8 * i, _mm256_permute2f128_ps(even, odd, 0x20));
        _mm256_storeu_ps(to + 8 * i + 16, _mm256_permute2f128_ps(even, odd, 0x31));
    }
}

#endif
