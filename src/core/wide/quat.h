// Rotations over the wide type.
#ifndef SUP_CORE_WIDE_QUAT_H
#define SUP_CORE_WIDE_QUAT_H

#include "core/wide/wide.h"

WIDE_INLINE wide3 wide3_unit(wide3 a) {
    return wide3_scale(a, wide_inverse(wide3_length(a)));
}

// At right angles to a unit vector, and from 0.6 to 1 long.
WIDE_INLINE wide3 wide3_across(wide3 a) {
    return wide3_select(wide_less(wide_set(0.6F), wide_abs(a.x)),
                        (wide3){a.y, wide_negate(a.x), wide_zero()},
                        (wide3){wide_zero(), a.z, wide_negate(a.y)});
}

// From and to four arrays, starting at `lane`.
WIDE_INLINE wide4 wide_quat_load(const float *x, size_t lane) {
    return (wide4){wide3_load(x, lane), wide_load(x + 3 * SUP_LANES + lane)};
}

WIDE_INLINE void wide_quat_store(float *x, size_t lane, wide4 q) {
    wide3_store(x, lane, q.xyz);
    wide_store(x + 3 * SUP_LANES + lane, q.w);
}

WIDE_INLINE wide wide_quat_dot(wide4 a, wide4 b) {
    return wide_add_mul(wide3_dot(a.xyz, b.xyz), a.w, b.w);
}

WIDE_INLINE wide4 wide_quat_unit(wide4 q) {
    wide inverse = wide_inverse(wide_sqrt(wide_add(wide_quat_dot(q, q), wide_set(WIDE_TINY))));
    return (wide4){wide3_scale(q.xyz, inverse), wide_mul(q.w, inverse)};
}

WIDE_INLINE wide4 wide_quat_conjugate(wide4 q) {
    return (wide4){wide3_negate(q.xyz), q.w};
}

// Applies b first, then a.
WIDE_INLINE wide4 wide_quat_multiply(wide4 a, wide4 b) {
    wide3 sum = wide3_add_scaled(wide3_scale(b.xyz, a.w), a.xyz, b.w);
    return (wide4){wide3_add(sum, wide3_cross(a.xyz, b.xyz)),
                   wide_sub(wide_mul(a.w, b.w), wide3_dot(a.xyz, b.xyz))};
}

WIDE_INLINE wide3 wide_quat_rotate(wide4 q, wide3 a) {
    wide3 once = wide3_cross(q.xyz, a), twice = wide3_add(once, once);
    return wide3_add(wide3_add_scaled(a, twice, q.w), wide3_cross(q.xyz, twice));
}

// The shortest turn from one unit vector to another, before it is given unit length.
WIDE_INLINE wide4 wide_quat_rough_arc(wide3 from, wide3 to) {
    wide w = wide_add(wide_set(1), wide3_dot(from, to));
    wide3 axis = wide3_cross(from, to);
    wide_mask is_opposite = wide_less(w, wide_set(1e-6F));
    if (wide_any(is_opposite))
        axis = wide3_select(is_opposite, wide3_across(from), axis);
    return (wide4){axis, w};
}

WIDE_INLINE wide4 wide_quat_arc(wide3 from, wide3 to) {
    return wide_quat_unit(wide_quat_rough_arc(from, to));
}

// Along the chord, the short way. `t` may go past 1.
WIDE_INLINE wide4 wide_quat_lerp(wide4 a, wide4 b, wide t) {
    wide stay = wide_with_sign(wide_sub(wide_set(1), t), wide_quat_dot(a, b));
    return wide_quat_unit((wide4){wide3_add_scaled(wide3_scale(a.xyz, stay), b.xyz, t),
                                  wide_add_mul(wide_mul(a.w, stay), b.w, t)});
}

#endif
