// The wide type in AVX-512. scalar.h says what each function does.
#ifndef SUP_CORE_WIDE_AVX512_H
#define SUP_CORE_WIDE_AVX512_H

#include "core/lanes.h"
#include <immintrin.h>

enum { WIDE_LANES = 16 };

typedef __m512 wide;
typedef __mmask16 wide_mask;

static inline wide wide_set(float a) {
    return _mm512_set1_ps(a);
}

static inline wide wide_load(const float *from) {
    return _mm512_load_ps(from);
}

static inline void wide_store(float *to, wide a) {
    _mm512_store_ps(to, a);
}

static inline wide wide_load_any(const float *from) {
    return _mm512_loadu_ps(from);
}

static inline void wide_store_any(float *to, wide a) {
    _mm512_storeu_ps(to, a);
}

static inline wide wide_add(wide a, wide b) {
    return _mm512_add_ps(a, b);
}

static inline wide wide_sub(wide a, wide b) {
    return _mm512_sub_ps(a, b);
}

static inline wide wide_mul(wide a, wide b) {
    return _mm512_mul_ps(a, b);
}

static inline wide wide_div(wide a, wide b) {
    return _mm512_div_ps(a, b);
}

static inline wide wide_sqrt(wide a) {
    return _mm512_sqrt_ps(a);
}

static inline wide wide_abs(wide a) {
    return _mm512_abs_ps(a);
}

static inline wide wide_min(wide a, wide b) {
    return _mm512_min_ps(a, b);
}

static inline wide wide_max(wide a, wide b) {
    return _mm512_max_ps(a, b);
}

static inline wide_mask wide_less(wide a, wide b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

static inline wide wide_select(wide_mask mask, wide a, wide b) {
    return _mm512_mask_blend_ps(mask, b, a);
}

static inline bool wide_any(wide_mask mask) {
    return mask != 0;
}

static inline uint32_t wide_bits(wide_mask mask) {
    return mask;
}

typedef __m512i wide_int;

static inline wide_int wide_int_set(uint32_t a) {
    return _mm512_set1_epi32((int)a);
}

static inline wide_int wide_int_load(const uint32_t *from) {
    return _mm512_load_si512(from);
}

static inline wide_int wide_int_and(wide_int a, wide_int b) {
    return _mm512_and_si512(a, b);
}

static inline wide_int wide_int_mul(wide_int a, wide_int b) {
    return _mm512_mullo_epi32(a, b);
}

static inline wide wide_of_int(wide_int a) {
    return _mm512_cvtepi32_ps(a);
}

static inline wide wide_gather_row(const sup_float4 *from, const uint32_t *index) {
    wide row = _mm512_castps128_ps512(_mm_load_ps(&from[index[0]].x));
    row = _mm512_insertf32x4(row, _mm_load_ps(&from[index[4]].x), 1);
    row = _mm512_insertf32x4(row, _mm_load_ps(&from[index[8]].x), 2);
    return _mm512_insertf32x4(row, _mm_load_ps(&from[index[12]].x), 3);
}

static inline void wide_scatter_row(sup_float4 *to, const uint32_t *index, wide row) {
    sup_float4 *a = to + index[0], *b = to + index[4], *c = to + index[8], *d = to + index[12];
    _mm_store_ps(&a->x, _mm512_castps512_ps128(row));
    _mm_store_ps(&b->x, _mm512_extractf32x4_ps(row, 1));
    _mm_store_ps(&c->x, _mm512_extractf32x4_ps(row, 2));
    _mm_store_ps(&d->x, _mm512_extractf32x4_ps(row, 3));
}

// Optional: the same by offsets in bytes.
#define WIDE_TAKES_OFFSETS

static inline wide wide_take_row(const sup_float4 *from, const uint32_t *offset) {
    wide row = _mm512_castps128_ps512(_mm_load_ps(vertex_at(from, offset[0])));
    row = _mm512_insertf32x4(row, _mm_load_ps(vertex_at(from, offset[4])), 1);
    row = _mm512_insertf32x4(row, _mm_load_ps(vertex_at(from, offset[8])), 2);
    return _mm512_insertf32x4(row, _mm_load_ps(vertex_at(from, offset[12])), 3);
}

static inline void wide_put_row(sup_float4 *to, const uint32_t *offset, wide row) {
    const float *a = vertex_at(to, offset[0]), *b = vertex_at(to, offset[4]),
                *c = vertex_at(to, offset[8]), *d = vertex_at(to, offset[12]);
    _mm_store_ps((float *)a, _mm512_castps512_ps128(row));
    _mm_store_ps((float *)b, _mm512_extractf32x4_ps(row, 1));
    _mm_store_ps((float *)c, _mm512_extractf32x4_ps(row, 2));
    _mm_store_ps((float *)d, _mm512_extractf32x4_ps(row, 3));
}

static inline wide wide_spread_w(wide row) {
    return _mm512_shuffle_ps(row, row, 0xFF);
}

static inline wide wide_zip_low(wide a, wide b) {
    return _mm512_unpacklo_ps(a, b);
}

static inline wide wide_zip_high(wide a, wide b) {
    return _mm512_unpackhi_ps(a, b);
}

// Optional: these store x, y, z (and w) for each lane in turn, at any address.
#define WIDE_INTERLEAVES

static inline void wide_interleave_3(float *to, wide x, wide y, wide z) {
    // The lane of each float, plus 16 for a y.
    static const _Alignas(64)
        int32_t picks[3][16] = {{0, 16, 0, 1, 17, 1, 2, 18, 2, 3, 19, 3, 4, 20, 4, 5},
                                {21, 5, 6, 22, 6, 7, 23, 7, 8, 24, 8, 9, 25, 9, 10, 26},
                                {10, 11, 27, 11, 12, 28, 12, 13, 29, 13, 14, 30, 14, 15, 31, 15}};
    static const __mmask16 is_z[3] = {0x4924, 0x2492, 0x9249};
    for (size_t i = 0; i < 3; i++) {
        __m512i pick = _mm512_load_si512(picks[i]);
        wide xy = _mm512_permutex2var_ps(x, pick, y);
        _mm512_storeu_ps(to + 16 * i, _mm512_mask_permutexvar_ps(xy, is_z[i], pick, z));
    }
}

static inline void wide_interleave_4(float *to, wide x, wide y, wide z, wide w) {
    __m512i low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    __m512i high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
    for (size_t i = 0; i < 2; i++) {
        wide xz = _mm512_permutex2var_ps(x, i ? high : low, z);
        wide yw = _mm512_permutex2var_ps(y, i ? high : low, w);
        _mm512_storeu_ps(to + 32 * i, _mm512_permutex2var_ps(xz, low, yw));
        _mm512_storeu_ps(to + 32 * i + 16, _mm512_permutex2var_ps(xz, high, yw));
    }
}

// Optional: the reverse of that, which writes x, y, z and w.
#define WIDE_DEINTERLEAVES

static inline void wide_deinterleave_4(const float *from, wide to[4]) {
    __m512i even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    __m512i odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
    wide a = wide_load_any(from), b = wide_load_any(from + 16), c = wide_load_any(from + 32),
         d = wide_load_any(from + 48);
    for (size_t i = 0; i < 2; i++) {
        wide low = _mm512_permutex2var_ps(a, i ? odd : even, b),
             high = _mm512_permutex2var_ps(c, i ? odd : even, d);
        to[i] = _mm512_permutex2var_ps(low, even, high);
        to[i + 2] = _mm512_permutex2var_ps(low, odd, high);
    }
}

#endif
