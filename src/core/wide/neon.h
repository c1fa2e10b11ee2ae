// The wide type in NEON, for AArch64. scalar.h says what each function does.
#ifndef SUP_CORE_WIDE_NEON_H
#define SUP_CORE_WIDE_NEON_H

#include "core/lanes.h"
#include <arm_neon.h>

enum { WIDE_LANES = 4 };

typedef float32x4_t wide;
typedef uint32x4_t wide_mask;

static inline wide wide_set(float a) {
    return vdupq_n_f32(a);
}

static inline wide wide_load(const float *from) {
    return vld1q_f32(from);
}

static inline void wide_store(float *to, wide a) {
    vst1q_f32(to, a);
}

static inline wide wide_load_any(const float *from) {
    return vld1q_f32(from);
}

static inline void wide_store_any(float *to, wide a) {
    vst1q_f32(to, a);
}

static inline wide wide_add(wide a, wide b) {
    return vaddq_f32(a, b);
}

static inline wide wide_sub(wide a, wide b) {
    return vsubq_f32(a, b);
}

static inline wide wide_mul(wide a, wide b) {
    return vmulq_f32(a, b);
}

static inline wide wide_div(wide a, wide b) {
    return vdivq_f32(a, b);
}

static inline wide wide_sqrt(wide a) {
    return vsqrtq_f32(a);
}

static inline wide wide_abs(wide a) {
    return vabsq_f32(a);
}

// NEON's own minimum and maximum would pass on either NaN, and take -0 as less than 0.
static inline wide wide_min(wide a, wide b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

static inline wide wide_max(wide a, wide b) {
    return vbslq_f32(vcltq_f32(b, a), a, b);
}

static inline wide_mask wide_less(wide a, wide b) {
    return vcltq_f32(a, b);
}

static inline wide wide_select(wide_mask mask, wide a, wide b) {
    return vbslq_f32(mask, a, b);
}

static inline bool wide_any(wide_mask mask) {
    return vmaxvq_u32(mask) != 0;
}

static inline uint32_t wide_bits(wide_mask mask) {
    static const uint32_t bits[WIDE_LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(bits)));
}

typedef uint32x4_t wide_int;

static inline wide_int wide_int_set(uint32_t a) {
    return vdupq_n_u32(a);
}

static inline wide_int wide_int_load(const uint32_t *from) {
    return vld1q_u32(from);
}

static inline wide_int wide_int_and(wide_int a, wide_int b) {
    return vandq_u32(a, b);
}

static inline wide_int wide_int_mul(wide_int a, wide_int b) {
    return vmulq_u32(a, b);
}

static inline wide wide_of_int(wide_int a) {
    return vcvtq_f32_s32(vreinterpretq_s32_u32(a));
}

static inline wide wide_gather_row(const sup_float4 *from, const uint32_t *index) {
    return vld1q_f32(&from[*index].x);
}

static inline void wide_scatter_row(sup_float4 *to, const uint32_t *index, wide row) {
    vst1q_f32(&to[*index].x, row);
}

static inline wide wide_spread_w(wide row) {
    return vdupq_laneq_f32(row, 3);
}

static inline wide wide_zip_low(wide a, wide b) {
    return vzip1q_f32(a, b);
}

static inline wide wide_zip_high(wide a, wide b) {
    return vzip2q_f32(a, b);
}

#endif
