// Vectors and vertices over the wide type. Include one instruction set's header first.
#ifndef SUP_CORE_WIDE_WIDE_H
#define SUP_CORE_WIDE_WIDE_H

#include "core/lanes.h"

// Kernels pass vectors by value, which is only free once the calls are gone.
#if defined(_MSC_VER)
#define WIDE_INLINE static __forceinline
#elif defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#define WIDE_INLINE static inline __attribute__((always_inline))
#else
#define WIDE_INLINE static inline
#endif

// Added under a root or a division, so that nothing of length 0 makes a NaN.
#define WIDE_TINY 1e-30F

// Vertices in a row.
enum { WIDE_ROW = WIDE_LANES / 4 };

typedef struct wide3 {
    wide x, y, z;
} wide3;

typedef struct wide4 {
    wide3 xyz;
    wide w;
} wide4;

WIDE_INLINE wide wide_zero(void) {
    return wide_set(0);
}

WIDE_INLINE wide wide_negate(wide a) {
    return wide_sub(wide_zero(), a);
}

// a + b * c, rounded twice.
WIDE_INLINE wide wide_add_mul(wide a, wide b, wide c) {
    return wide_add(a, wide_mul(b, c));
}

WIDE_INLINE wide wide_inverse(wide a) {
    return wide_div(wide_set(1), a);
}

WIDE_INLINE wide wide_saturate(wide a) {
    return wide_min(wide_max(a, wide_zero()), wide_set(1));
}

WIDE_INLINE wide wide_clamp(wide a, wide limit) {
    return wide_max(wide_min(a, limit), wide_negate(limit));
}

WIDE_INLINE wide_mask wide_positive(wide a) {
    return wide_less(wide_zero(), a);
}

// a, or -a where `sign` is negative.
WIDE_INLINE wide wide_with_sign(wide a, wide sign) {
    return wide_select(wide_less(sign, wide_zero()), wide_negate(a), a);
}

// Within 2e-6 rad: a minimax odd polynomial on the first octant.
WIDE_INLINE wide wide_atan2(wide y, wide x) {
    wide run = wide_abs(x), rise = wide_abs(y);
    wide t = wide_div(wide_min(run, rise), wide_add(wide_max(run, rise), wide_set(WIDE_TINY)));
    wide t2 = wide_add_mul(wide_set(WIDE_TINY), t, t);
    wide sum = wide_add_mul(wide_set(0.05264735F), t2, wide_set(-0.01171914F));
    sum = wide_add_mul(wide_set(-0.11642648F), t2, sum);
    sum = wide_add_mul(wide_set(0.19354038F), t2, sum);
    sum = wide_add_mul(wide_set(-0.33262283F), t2, sum);
    wide angle = wide_mul(t, wide_add_mul(wide_set(0.99997722F), t2, sum));
    angle = wide_select(wide_less(run, rise), wide_sub(wide_set(1.57079633F), angle), angle);
    angle = wide_select(wide_less(x, wide_zero()), wide_sub(wide_set(3.14159265F), angle), angle);
    return wide_with_sign(angle, y);
}

WIDE_INLINE wide3 wide3_set(sup_vec3 a) {
    return (wide3){wide_set(a.x), wide_set(a.y), wide_set(a.z)};
}

WIDE_INLINE wide3 wide3_zero(void) {
    return (wide3){wide_zero(), wide_zero(), wide_zero()};
}

WIDE_INLINE wide3 wide3_add(wide3 a, wide3 b) {
    return (wide3){wide_add(a.x, b.x), wide_add(a.y, b.y), wide_add(a.z, b.z)};
}

WIDE_INLINE wide3 wide3_sub(wide3 a, wide3 b) {
    return (wide3){wide_sub(a.x, b.x), wide_sub(a.y, b.y), wide_sub(a.z, b.z)};
}

WIDE_INLINE wide3 wide3_scale(wide3 a, wide s) {
    return (wide3){wide_mul(a.x, s), wide_mul(a.y, s), wide_mul(a.z, s)};
}

WIDE_INLINE wide3 wide3_add_scaled(wide3 a, wide3 b, wide s) {
    return wide3_add(a, wide3_scale(b, s));
}

WIDE_INLINE wide3 wide3_lerp(wide3 a, wide3 b, wide t) {
    return wide3_add_scaled(a, wide3_sub(b, a), t);
}

WIDE_INLINE wide3 wide3_negate(wide3 a) {
    return wide3_sub(wide3_zero(), a);
}

WIDE_INLINE wide3 wide3_select(wide_mask mask, wide3 a, wide3 b) {
    return (wide3){wide_select(mask, a.x, b.x), wide_select(mask, a.y, b.y),
                   wide_select(mask, a.z, b.z)};
}

WIDE_INLINE wide wide3_dot(wide3 a, wide3 b) {
    return wide_add_mul(wide_add_mul(wide_mul(a.x, b.x), a.y, b.y), a.z, b.z);
}

WIDE_INLINE wide3 wide3_cross(wide3 a, wide3 b) {
    return (wide3){wide_sub(wide_mul(a.y, b.z), wide_mul(a.z, b.y)),
                   wide_sub(wide_mul(a.z, b.x), wide_mul(a.x, b.z)),
                   wide_sub(wide_mul(a.x, b.y), wide_mul(a.y, b.x))};
}

// These two are never 0.
WIDE_INLINE wide wide3_squared(wide3 a) {
    return wide_add(wide3_dot(a, a), wide_set(WIDE_TINY));
}

WIDE_INLINE wide wide3_length(wide3 a) {
    return wide_sqrt(wide3_squared(a));
}

// a.x * axes[0] + a.y * axes[1] + a.z * axes[2]
WIDE_INLINE wide3 wide3_combine(const sup_vec3 axes[3], wide3 a) {
    wide3 sum = wide3_add_scaled(wide3_scale(wide3_set(axes[0]), a.x), wide3_set(axes[1]), a.y);
    return wide3_add_scaled(sum, wide3_set(axes[2]), a.z);
}

// From and to three arrays, starting at `lane`.
WIDE_INLINE wide3 wide3_load(const float *x, size_t lane) {
    return (wide3){wide_load(x + lane), wide_load(x + SUP_LANES + lane),
                   wide_load(x + 2 * SUP_LANES + lane)};
}

WIDE_INLINE void wide3_store(float *x, size_t lane, wide3 a) {
    wide_store(x + lane, a.x);
    wide_store(x + SUP_LANES + lane, a.y);
    wide_store(x + 2 * SUP_LANES + lane, a.z);
}

// Turns four rows into x, y, z and w, or back.
WIDE_INLINE wide4 wide_transpose(wide a, wide b, wide c, wide d) {
    wide low_ac = wide_zip_low(a, c), low_bd = wide_zip_low(b, d);
    wide high_ac = wide_zip_high(a, c), high_bd = wide_zip_high(b, d);
    return (wide4){{wide_zip_low(low_ac, low_bd), wide_zip_high(low_ac, low_bd),
                    wide_zip_low(high_ac, high_bd)},
                   wide_zip_high(high_ac, high_bd)};
}

WIDE_INLINE wide4 wide4_gather(const sup_float4 *from, const uint32_t *index) {
    return wide_transpose(wide_gather_row(from, index), wide_gather_row(from, index + 1),
                          wide_gather_row(from, index + 2), wide_gather_row(from, index + 3));
}

WIDE_INLINE void wide4_scatter(sup_float4 *to, const uint32_t *index, wide3 a, wide w) {
    wide4 rows = wide_transpose(a.x, a.y, a.z, w);
    wide_scatter_row(to, index, rows.xyz.x);
    wide_scatter_row(to, index + 1, rows.xyz.y);
    wide_scatter_row(to, index + 2, rows.xyz.z);
    wide_scatter_row(to, index + 3, rows.w);
}

// No two lanes may name one vertex, unless both add 0.
WIDE_INLINE void wide3_scatter_add(sup_float4 *to, const uint32_t *index, wide3 a) {
    wide4 rows = wide_transpose(a.x, a.y, a.z, wide_zero());
    wide_scatter_row(to, index, wide_add(wide_gather_row(to, index), rows.xyz.x));
    wide_scatter_row(to, index + 1, wide_add(wide_gather_row(to, index + 1), rows.xyz.y));
    wide_scatter_row(to, index + 2, wide_add(wide_gather_row(to, index + 2), rows.xyz.z));
    wide_scatter_row(to, index + 3, wide_add(wide_gather_row(to, index + 3), rows.w));
}

static const sup_indices wide_in_order = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// WIDE_LANES vertices in a row.
WIDE_INLINE wide4 wide4_load(const sup_float4 *from) {
#ifdef WIDE_DEINTERLEAVES
    wide lanes[4];
    wide_deinterleave_4(&from->x, lanes);
    return (wide4){{lanes[0], lanes[1], lanes[2]}, lanes[3]};
#else
    return wide4_gather(from, wide_in_order);
#endif
}

WIDE_INLINE void wide4_store(sup_float4 *to, wide3 a, wide w) {
#ifdef WIDE_DEINTERLEAVES
    wide_interleave_4(&to->x, a.x, a.y, a.z, w);
#else
    wide4_scatter(to, wide_in_order, a, w);
#endif
}

// One vertex in every place of a row.
WIDE_INLINE wide wide_repeat(sup_float4 a) {
    _Alignas(16) sup_float4 aligned = a;
    static const sup_indices first = {0};
    return wide_gather_row(&aligned, first);
}

#endif
