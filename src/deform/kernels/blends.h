// The two ways to blend what the nodes do to a vertex.
#ifndef SUP_DEFORM_KERNELS_BLENDS_H
#define SUP_DEFORM_KERNELS_BLENDS_H

#include "core/wide/quat.h"
#include "deform/job.h"

typedef struct wide_axes {
    wide3 x, y, z;
} wide_axes;

// A vertex, and how it changes with a step along its surface.
typedef struct bent {
    wide3 position;
    wide3 tangent, across; // at constant weights
    wide3 pulls[2];        // the derivative of the position by each weight
} bent;

WIDE_INLINE wide3 axes_apply(wide_axes m, wide3 a) {
    return wide3_add_scaled(wide3_add_scaled(wide3_scale(m.x, a.x), m.y, a.y), m.z, a.z);
}

WIDE_INLINE wide3 term_point(const sup_deform_term *term, wide3 a) {
    return wide3_add(wide3_combine(term->axes, a), wide3_set(term->shift));
}

WIDE_INLINE wide3 blend_axis(const sup_deform_job *job, uint32_t targets, const wide *weights,
                             int axis) {
    wide3 sum = wide3_set(job->base.axes[axis]);
    for (uint32_t k = 0; k < targets; k++)
        sum = wide3_add_scaled(sum, wide3_set(job->changes[k].axes[axis]), weights[k]);
    return sum;
}

WIDE_INLINE void blend_maps(const sup_deform_job *job, uint32_t targets, const wide *weights,
                            bent *v) {
    wide_axes axes = {blend_axis(job, targets, weights, 0), blend_axis(job, targets, weights, 1),
                      blend_axis(job, targets, weights, 2)};
    wide3 rest = v->position;
    v->position = term_point(&job->base, rest);
    for (uint32_t k = 0; k < targets; k++) {
        v->pulls[k] = term_point(&job->changes[k], rest);
        v->position = wide3_add_scaled(v->position, v->pulls[k], weights[k]);
    }
    v->tangent = axes_apply(axes, v->tangent);
    v->across = axes_apply(axes, v->across);
}

WIDE_INLINE wide4 quat_set(sup_quat q) {
    return (wide4){{wide_set(q.x), wide_set(q.y), wide_set(q.z)}, wide_set(q.w)};
}

WIDE_INLINE wide4 quat_add_scaled(wide4 a, sup_quat b, wide s) {
    wide4 each = quat_set(b);
    return (wide4){wide3_add_scaled(a.xyz, each.xyz, s), wide_add_mul(a.w, each.w, s)};
}

// The vector part of a times the conjugate of b.
WIDE_INLINE wide3 over(wide4 a, wide4 b) {
    return wide3_add(wide3_sub(wide3_scale(a.xyz, b.w), wide3_scale(b.xyz, a.w)),
                     wide3_cross(b.xyz, a.xyz));
}

// `scaled` is q times 2 / |q|^2.
WIDE_INLINE wide_axes rotation_axes(wide4 q, wide4 scaled) {
    wide3 squares = {wide_mul(q.xyz.x, scaled.xyz.x), wide_mul(q.xyz.y, scaled.xyz.y),
                     wide_mul(q.xyz.z, scaled.xyz.z)};
    wide xy = wide_mul(q.xyz.x, scaled.xyz.y), yz = wide_mul(q.xyz.y, scaled.xyz.z);
    wide zx = wide_mul(q.xyz.z, scaled.xyz.x), one = wide_set(1);
    wide3 w = wide3_scale(scaled.xyz, q.w);
    return (wide_axes){
        {wide_sub(one, wide_add(squares.y, squares.z)), wide_add(xy, w.z), wide_sub(zx, w.y)},
        {wide_sub(xy, w.z), wide_sub(one, wide_add(squares.z, squares.x)), wide_add(yz, w.x)},
        {wide_add(zx, w.y), wide_sub(yz, w.x), wide_sub(one, wide_add(squares.x, squares.y))}};
}

// Kavan et al., "Geometric Skinning with Approximate Dual Quaternion Blending" (2008), for a vertex
// that is already stretched. The blend r + εd turns by r and shifts by t = 2 vec(d r*) / |r|². So a
// change r', d' spins it by 2 vec(r' r*) / |r|², and t' = 2 (vec(d' r* + d r'*) - t r·r') / |r|².
WIDE_INLINE void blend_screws(const sup_deform_job *job, uint32_t targets, const wide *weights,
                              bent *v) {
    wide4 real = quat_set(job->base.real), dual = quat_set(job->base.dual);
    for (uint32_t k = 0; k < targets; k++) {
        real = quat_add_scaled(real, job->changes[k].real, weights[k]);
        dual = quat_add_scaled(dual, job->changes[k].dual, weights[k]);
    }
    // Two targets half a turn either way can cancel.
    wide scale = wide_div(wide_set(2), wide_max(wide_quat_dot(real, real), wide_set(1e-8F)));
    wide4 scaled = {wide3_scale(real.xyz, scale), wide_mul(real.w, scale)};
    wide_axes turn = rotation_axes(real, scaled);
    wide3 turned = axes_apply(turn, v->position), shift = over(dual, scaled);
    for (uint32_t k = 0; k < targets; k++) {
        wide4 real_change = quat_set(job->changes[k].real);
        wide3 pull = wide3_add(axes_apply(turn, v->pulls[k]),
                               wide3_cross(over(real_change, scaled), turned));
        wide3 slide = wide3_add_scaled(over(quat_set(job->changes[k].dual), scaled),
                                       over(dual, real_change), scale);
        slide = wide3_sub(slide, wide3_scale(shift, wide_quat_dot(real_change, scaled)));
        v->pulls[k] = wide3_add(pull, slide);
    }
    v->position = wide3_add(turned, shift);
    v->tangent = axes_apply(turn, v->tangent);
    v->across = axes_apply(turn, v->across);
}

#endif
