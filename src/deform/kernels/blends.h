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
    v->position = wide3_combine(job->base.axes, rest);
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

WIDE_INLINE wide4 quat_scale(sup_quat q, wide s) {
    wide4 each = quat_set(q);
    return (wide4){wide3_scale(each.xyz, s), wide_mul(each.w, s)};
}

WIDE_INLINE wide4 quat_add_scaled(wide4 a, sup_quat b, wide s) {
    wide4 more = quat_scale(b, s);
    return (wide4){wide3_add(a.xyz, more.xyz), wide_add(a.w, more.w)};
}

// `scaled` is the vector part of q times 2 / |q|².
WIDE_INLINE wide3 turn(wide4 q, wide3 scaled, wide3 a) {
    return wide3_add(a, wide3_cross(scaled, wide3_add_scaled(wide3_cross(q.xyz, a), a, q.w)));
}

// Kavan et al., "Geometric Skinning with Approximate Dual Quaternion Blending" (2008), for a vertex
// that is already stretched. A change b' of the blend b = r + εd moves it by the twist
// 2 vec(b' b*) / |b|², where |b|² = |r|² + 2ε r·d.
WIDE_INLINE void blend_screws(const sup_deform_job *job, uint32_t targets, const wide *weights,
                              bent *v) {
    wide4 real = quat_add_scaled(quat_set(job->base.real), job->changes->real, weights[0]);
    wide4 dual = quat_scale(job->changes->dual, weights[0]);
    if (targets == 2) {
        real = quat_add_scaled(real, job->changes[1].real, weights[1]);
        dual = quat_add_scaled(dual, job->changes[1].dual, weights[1]);
    }
    // Two targets half a turn either way can cancel.
    wide scale = wide_div(wide_set(2), wide_max(wide_quat_dot(real, real), wide_set(1e-8F)));
    wide3 arm = wide3_add_scaled(wide3_add(wide3_cross(real.xyz, v->position), dual.xyz),
                                 v->position, real.w);
    wide3 move = wide3_sub(wide3_scale(dual.xyz, real.w), wide3_scale(real.xyz, dual.w));
    v->position = wide3_add_scaled(v->position, wide3_add(move, wide3_cross(real.xyz, arm)), scale);

    wide3 scaled = wide3_scale(real.xyz, scale);
    wide pitch = wide_mul(wide_quat_dot(real, dual), scale);
    for (uint32_t k = 0; k < targets; k++) {
        const sup_deform_twist *twists = job->twists[k];
        wide3 spin = wide3_set(twists[0].spin), slide = wide3_set(twists[0].slide);
        if (targets == 2) {
            spin = wide3_add_scaled(spin, wide3_set(twists[1].spin), weights[1 - k]);
            slide = wide3_add_scaled(slide, wide3_set(twists[1].slide), weights[1 - k]);
        }
        slide = wide3_sub(slide, wide3_scale(spin, pitch));
        wide3 pull = wide3_scale(wide3_add(wide3_cross(spin, v->position), slide), scale);
        v->pulls[k] = job->maps_differ ? wide3_add(pull, turn(real, scaled, v->pulls[k])) : pull;
    }
    v->tangent = turn(real, scaled, v->tangent);
    v->across = turn(real, scaled, v->across);
}

#endif
