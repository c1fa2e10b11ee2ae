// The angle of a quad, a hinge or a joint, and its gradient.
#ifndef SUP_SOFT_KERNELS_ANGLE_FORMS_H
#define SUP_SOFT_KERNELS_ANGLE_FORMS_H

#include "soft/kernels/corners.h"
#include "soft/kernels/kernels.h"

typedef struct angle {
    wide value;
    wide3 g0, g1, g2, g3; // its gradient at each corner
    wide steepness;       // the sum of inverse mass * |gradient|^2
} angle;

// An angle is found in two stages, the first of which ends with its roots and divisions. A loop
// over each then has many of those under way at once.
typedef struct half_angle {
    wide3 a, b;
    wide w[4];
    wide inverse, reach[2], leans[2], run, rise;
} half_angle;

WIDE_INLINE wide steepness_of(const angle *at, const wide w[4]) {
    wide sum = wide_add_mul(wide_set(WIDE_TINY), w[0], wide3_dot(at->g0, at->g0));
    sum = wide_add_mul(sum, w[1], wide3_dot(at->g1, at->g1));
    sum = wide_add_mul(sum, w[2], wide3_dot(at->g2, at->g2));
    return wide_add_mul(sum, w[3], wide3_dot(at->g3, at->g3));
}

// The cosine between the lines that join the middles of opposite sides. Stretching along those
// lines leaves it alone. Each diagonal comes with the sum of its inverse masses.
WIDE_INLINE void begin_quad(wide4 rising, wide4 falling, half_angle *half) {
    wide3 u = half->a = wide3_add(rising.xyz, falling.xyz),
          v = half->b = wide3_sub(rising.xyz, falling.xyz);
    wide uu = half->reach[0] = wide3_dot(u, u), vv = half->reach[1] = wide3_dot(v, v);
    half->run = wide3_dot(u, v);
    half->w[0] = rising.w;
    half->w[1] = falling.w;
    half->inverse = wide_inverse(wide_sqrt(wide_add_mul(wide_set(WIDE_TINY), uu, vv)));
}

WIDE_INLINE angle end_quad(const half_angle *half) {
    wide inverse = half->inverse, cosine = wide_mul(half->run, inverse),
         lean = wide_mul(cosine, inverse);
    wide3 u = wide3_scale(half->a, inverse), v = wide3_scale(half->b, inverse);
    wide3 by_u = wide3_sub(v, wide3_scale(u, wide_mul(lean, half->reach[1])));
    wide3 by_v = wide3_sub(u, wide3_scale(v, wide_mul(lean, half->reach[0])));
    wide3 g1 = wide3_sub(by_u, by_v), g2 = wide3_add(by_u, by_v);
    wide sum = wide_add_mul(wide_set(WIDE_TINY), half->w[0], wide3_dot(g2, g2));
    return (angle){cosine, wide3_negate(g2), g1,
                   g2,     wide3_negate(g1), wide_add_mul(sum, half->w[1], wide3_dot(g1, g1))};
}

// The dihedral angle at the edge from x0 to x1, 0 when flat (Bridson, Marino and Fedkiw 2003).
WIDE_INLINE void begin_hinge(wide3 x0, wide3 x1, wide3 x2, wide3 x3, half_angle *half) {
    wide3 edge = wide3_sub(x1, x0), to2 = wide3_sub(x2, x0), to3 = wide3_sub(x3, x0);
    wide squared = wide3_squared(edge), length = wide_sqrt(squared);
    half->inverse = wide_inverse(squared);
    wide3 n2 = half->a = wide3_cross(edge, to2), n3 = half->b = wide3_cross(to3, edge);
    half->leans[0] = wide3_dot(to2, edge);
    half->leans[1] = wide3_dot(to3, edge);
    half->run = wide3_dot(n2, n3);
    half->rise = wide_mul(length, wide3_dot(n2, to3));
    half->reach[0] = wide_div(length, wide3_squared(n2));
    half->reach[1] = wide_div(length, wide3_squared(n3));
}

WIDE_INLINE angle end_hinge(const half_angle *half) {
    wide3 g2 = wide3_scale(half->a, half->reach[0]), g3 = wide3_scale(half->b, half->reach[1]);
    wide3 g1 = wide3_add_scaled(wide3_scale(g2, wide_mul(half->leans[0], half->inverse)), g3,
                                wide_mul(half->leans[1], half->inverse));
    angle at = {half->run, wide3_sub(g1, wide3_add(g2, g3)), wide3_negate(g1), g2, g3, wide_zero()};
    at.steepness = steepness_of(&at, half->w);
    return at;
}

// The turn at x1, from 0 when straight.
WIDE_INLINE angle end_joint(const half_angle *half) {
    wide3 in = half->a, out = half->b, axis = wide3_cross(in, out);
    wide value = wide_atan2(wide3_length(axis), wide3_dot(in, out));
    // A straight joint has no plane of its own, and any will do. Rounding must not pick one that
    // leans along the line.
    wide in_squared = wide3_squared(in), out_squared = wide3_squared(out);
    wide3 any = wide3_cross(in, wide3_set((sup_vec3){0.4817F, 0.7291F, 0.4862F}));
    axis = wide3_select(wide_less(wide3_dot(axis, axis),
                                  wide_mul(wide_mul(in_squared, out_squared), wide_set(1e-12F))),
                        any, axis);
    axis = wide3_scale(axis, wide_inverse(wide3_length(axis)));
    wide3 g0 = wide3_scale(wide3_cross(axis, in), wide_inverse(in_squared));
    wide3 g2 = wide3_scale(wide3_cross(axis, out), wide_inverse(out_squared));
    angle at = {value, g0, wide3_negate(wide3_add(g0, g2)), g2, wide3_zero(), wide_zero()};
    at.steepness = steepness_of(&at, half->w);
    return at;
}

WIDE_INLINE void begin_angle(sup_angle_form form, const sup_float4 *points, batch_corners c,
                             bool is_run, uint32_t lane, half_angle *half) {
    wide_rows r0 = corner_rows(points, c, is_run, 0, lane),
              r1 = corner_rows(points, c, is_run, 1, lane);
    wide_rows r2 = corner_rows(points, c, is_run, 2, lane),
              r3 = corner_rows(points, c, is_run, 3, lane);
    if (form == SUP_QUAD) {
        wide signs = wide_repeat((sup_float4){-1, -1, -1, 1});
        begin_quad(rows_to_lanes(rows_add(r2, rows_scale(r0, signs))),
                   rows_to_lanes(rows_add(r1, rows_scale(r3, signs))), half);
        return;
    }
    wide4 x0 = rows_to_lanes(r0), x1 = rows_to_lanes(r1), x2 = rows_to_lanes(r2),
          x3 = rows_to_lanes(r3);
    half->w[0] = x0.w;
    half->w[1] = x1.w;
    half->w[2] = x2.w;
    half->w[3] = x3.w;
    if (form == SUP_HINGE) {
        begin_hinge(x0.xyz, x1.xyz, x2.xyz, x3.xyz, half);
    } else {
        half->a = wide3_sub(x1.xyz, x0.xyz);
        half->b = wide3_sub(x2.xyz, x1.xyz);
    }
}

// A hinge has a stage between the two, which leaves its angle in `run`.
WIDE_INLINE void turn_hinge(half_angle *half) {
    half->run = wide_atan2(half->rise, half->run);
}

WIDE_INLINE angle end_angle(sup_angle_form form, const half_angle *half) {
    return form == SUP_QUAD    ? end_quad(half)
           : form == SUP_HINGE ? end_hinge(half)
                               : end_joint(half);
}

WIDE_INLINE angle angle_at(sup_angle_form form, const sup_float4 *points, batch_corners c,
                           uint32_t lane) {
    half_angle half = {0};
    begin_angle(form, points, c, false, lane, &half);
    if (form == SUP_HINGE)
        turn_hinge(&half);
    return end_angle(form, &half);
}

#endif
