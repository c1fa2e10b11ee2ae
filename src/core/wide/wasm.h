// The wide type in WebAssembly SIMD. scalar.h says what each function does.
#ifndef SUP_CORE_WIDE_WASM_H
#define SUP_CORE_WIDE_WASM_H

#include "core/lanes.h"
#include <wasm_simd128.h>

enum { WIDE_LANES = 4 };

typedef v128_t wide;
typedef v128_t wide_mask;

static inline wide wide_set(float a) {
    return wasm_f32x4_splat(a);
}

static inline wide wide_load(const float *from) {
    return wasm_v128_load(from);
}

static inline void wide_store(float *to, wide a) {
    wasm_v128_store(to, a);
}

static inline wide wide_load_any(const float *from) {
    return wide_load(from);
}

static inline void wide_store_any(float *to, wide a) {
    wide_store(to, a);
}

static inline wide wide_add(wide a, wide b) {
    return wasm_f32x4_add(a, b);
}

static inline wide wide_sub(wide a, wide b) {
    return wasm_f32x4_sub(a, b);
}

static inline wide wide_mul(wide a, wide b) {
    return wasm_f32x4_mul(a, b);
}

static inline wide wide_div(wide a, wide b) {
    return wasm_f32x4_div(a, b);
}

static inline wide wide_sqrt(wide a) {
    return wasm_f32x4_sqrt(a);
}

static inline wide wide_abs(wide a) {
    return wasm_f32x4_abs(a);
}

static inline wide wide_min(wide a, wide b) {
    return wasm_f32x4_pmin(b, a);
}

static inline wide wide_max(wide a, wide b) {
    return wasm_f32x4_pmax(b, a);
}

static inline wide_mask wide_less(wide a, wide b) {
    return wasm_f32x4_lt(a, b);
}

static inline wide wide_select(wide_mask mask, wide a, wide b) {
    return wasm_v128_bitselect(a, b, mask);
}

// V8 makes fewer instructions of this than of any_true.
static inline bool wide_any(wide_mask mask) {
    return wasm_i32x4_bitmask(mask) != 0;
}

static inline uint32_t wide_bits(wide_mask mask) {
    return wasm_i32x4_bitmask(mask);
}

typedef v128_t wide_int;

static inline wide_int wide_int_set(uint32_t a) {
    return wasm_i32x4_splat((int32_t)a);
}

static inline wide_int wide_int_load(const uint32_t *from) {
    return wasm_v128_load(from);
}

static inline wide_int wide_int_and(wide_int a, wide_int b) {
    return wasm_v128_and(a, b);
}

static inline wide_int wide_int_mul(wide_int a, wide_int b) {
    return wasm_i32x4_mul(a, b);
}

static inline wide wide_of_int(wide_int a) {
    return wasm_f32x4_convert_i32x4(a);
}

static inline wide wide_gather_row(const sup_float4 *from, const uint32_t *index) {
    return wasm_v128_load(&from[*index]);
}

static inline void wide_scatter_row(sup_float4 *to, const uint32_t *index, wide row) {
    wasm_v128_store(&to[*index], row);
}

static inline wide wide_spread_w(wide row) {
    return wasm_i32x4_shuffle(row, row, 3, 3, 3, 3);
}

static inline wide wide_zip_low(wide a, wide b) {
    return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
}

static inline wide wide_zip_high(wide a, wide b) {
    return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
}

#endif
