// Shear and bend springs, as forces: -stiffness * (strain + damping * its rate) * gradient.
#ifndef SUP_SOFT_KERNELS_ANGLES_H
#define SUP_SOFT_KERNELS_ANGLES_H

#include "core/wide/wide.h"
#include "soft/kernels/kernels.h"

typedef struct angle {
    wide value;
    wide3 g0, g1, g2, g3; // its gradient at each corner

} angle;

// The cosine between the lines that join the middles of opposite sides. Stretching along those
// lines leaves it alone.
WIDE_INLINE angle quad_angle(wide3 x0, wide3 x1, wide3 x2, wide3 x3) {
    wide3 rising = wide3_sub(x2, x0), falling = wide3_sub(x1, x3);
    wide3 u = wide3_add(rising, falling), v = wide3_sub(rising, falling);
    wide inverse_u = wide_inverse(wide3_length(u)), inverse_v = wide_inverse(wide3_length(v));
    u = wide3_scale(u, inverse_u);
    v = wide3_scale(v, inverse_v);
    wide cosine = wide3_dot(u, v);
    wide3 by_u = wide3_scale(wide3_sub(v, wide3_scale(u, cosine)), inverse_u);
    wide3 by_v = wide3_scale(wide3_sub(u, wide3_scale(v, cosine)), inverse_v);
    wide3 g1 = wide3_sub(by_u, by_v), g2 = wide3_add(by_u, by_v);
    return (angle){cosine, wide3_negate(g2), g1, g2, wide3_negate(g1)};
}

// The dihedral angle at the edge from x0 to x1, 0 when flat (Bridson, Marino and Fedkiw 2003).
WIDE_INLINE angle hinge_angle(wide3 x0, wide3 x1, wide3 x2, wide3 x3) {
    wide3 edge = wide3_sub(x1, x0), to2 = wide3_sub(x2, x0), to3 = wide3_sub(x3, x0);
    wide3 n2 = wide3_cross(edge, to2), n3 = wide3_cross(to3, edge);
    wide squared = wide3_squared(edge), length = wide_sqrt(squared),
         inverse = wide_inverse(squared);
    wide3 g2 = wide3_scale(n2, wide_div(length, wide3_squared(n2)));
    wide3 g3 = wide3_scale(n3, wide_div(length, wide3_squared(n3)));
    wide3 lever = wide3_add_scaled(wide3_scale(g2, wide_mul(wide3_dot(to2, edge), inverse)), g3,
                                   wide_mul(wide3_dot(to3, edge), inverse));
    wide3 g0 = wide3_sub(lever, wide3_add(g2, g3));
    wide value = wide_atan2(wide_mul(length, wide3_dot(n2, to3)), wide3_dot(n2, n3));
    return (angle){value, g0, wide3_negate(lever), g2, g3};
}

// The turn at x1, from 0 when straight.
WIDE_INLINE angle joint_angle(wide3 x0, wide3 x1, wide3 x2) {
    wide3 in = wide3_sub(x1, x0), out = wide3_sub(x2, x1), axis = wide3_cross(in, out);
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
    return (angle){value, g0, wide3_negate(wide3_add(g0, g2)), g2, wide3_zero()};
}

WIDE_INLINE angle angle_at(sup_angle_form form, const sup_float4 *points, const uint32_t *index,
                           wide *steepness) {
    wide4 x0 = wide4_gather(points, index), x1 = wide4_gather(points, index + SUP_LANES);
    wide4 x2 = wide4_gather(points, index + 2 * SUP_LANES);
    wide4 x3 = wide4_gather(points, index + 3 * SUP_LANES);
    angle at = form == SUP_QUAD    ? quad_angle(x0.xyz, x1.xyz, x2.xyz, x3.xyz)
               : form == SUP_JOINT ? joint_angle(x0.xyz, x1.xyz, x2.xyz)
                                   : hinge_angle(x0.xyz, x1.xyz, x2.xyz, x3.xyz);
    wide sum = wide_add_mul(wide_set(WIDE_TINY), x0.w, wide3_dot(at.g0, at.g0));
    sum = wide_add_mul(sum, x1.w, wide3_dot(at.g1, at.g1));
    sum = wide_add_mul(sum, x2.w, wide3_dot(at.g2, at.g2));
    *steepness = wide_add_mul(sum, x3.w, wide3_dot(at.g3, at.g3));
    return at;
}

static void measure_angles(sup_angle_form form, const sup_batches *batches, const sup_float4 *rest,
                           sup_angle_shape *shapes) {
    for (size_t b = 0; b < batches->count; b++) {
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            wide steepness;
            angle at = angle_at(form, rest, batches->corners[4 * b] + lane, &steepness);
            const wide3 gradient[4] = {at.g0, at.g1, at.g2, at.g3};
            wide_store(shapes[b].angle + lane, at.value);
            for (int k = 0; k < 4; k++)
                wide_store(shapes[b].gradient[k] + lane, wide3_length(gradient[k]));
        }
    }
}

// A joint's angle has no sign, so its last value cannot tell a swing through straight from a stop.
WIDE_INLINE wide joint_rate(const angle *at, const sup_float4 *velocity, const uint32_t *index) {
    wide3 middle = wide4_gather(velocity, index + SUP_LANES).xyz;
    return wide_add(
        wide3_dot(at->g0, wide3_sub(wide4_gather(velocity, index).xyz, middle)),
        wide3_dot(at->g2, wide3_sub(wide4_gather(velocity, index + 2 * SUP_LANES).xyz, middle)));
}

// The same turn, within half a circle either way.
WIDE_INLINE wide shortest_turn(wide turn) {
    wide other_way = wide_sub(turn, wide_with_sign(wide_set(6.28318531F), turn));
    return wide_select(wide_less(wide_set(3.14159265F), wide_abs(turn)), other_way, turn);
}

// As a face collapses its angle grows steep, and the spring must soften to stay stable. Stiffening
// again while strained would hand back energy that was never put in, so that gets only a trickle.
WIDE_INLINE wide next_grip(wide grip, wide stable, wide full_energy, float trickle) {
    wide regained = wide_div(wide_set(trickle), wide_add(full_energy, wide_set(trickle)));
    return wide_min(stable, wide_min(wide_add(grip, regained), wide_set(1)));
}

// Moves the rest angle to within the elastic limit, and returns the strain that is left.
WIDE_INLINE wide yield_angle(const sup_angle_job *job, size_t batch, uint32_t lane, wide strain) {
    wide kept = wide_clamp(strain, wide_load(job->elastic_limits[batch] + lane));
    float *yielded = job->memory[batch].yielded + lane;
    wide_store(yielded, shortest_turn(wide_add(wide_load(yielded), wide_sub(strain, kept))));
    wide_store(job->springs[batch].rest_angle + lane,
               wide_add(wide_load(job->shapes[batch].angle + lane), wide_load(yielded)));
    return kept;
}

WIDE_INLINE void add_forces_of(sup_angle_form form, const sup_angle_job job) {
    const sup_batches batches = *job.batches;
    for (size_t b = 0; b < batches.count; b++) {
        const sup_angle_springs *springs = &job.springs[b];
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            const uint32_t *index = batches.corners[4 * b] + lane;
            wide steepness;
            angle at = angle_at(form, job.points, index, &steepness);
            wide strain = wide_sub(at.value, wide_load(springs->rest_angle + lane));
            wide change = wide_sub(strain, wide_load(job.memory[b].strain + lane));
            if (form == SUP_JOINT)
                change = wide_mul(joint_rate(&at, job.velocity, index), wide_set(job.interval));
            if (form == SUP_HINGE) {
                strain = shortest_turn(strain);
                change = shortest_turn(change);
            }
            if (job.elastic_limits)
                strain = yield_angle(&job, b, lane, strain);
            wide_store(job.memory[b].strain + lane, strain);
            wide stiffness = wide_load(springs->stiffness + lane);
            wide grip = next_grip(wide_load(job.memory[b].grip + lane),
                                  wide_div(wide_load(springs->max_steepness + lane), steepness),
                                  wide_mul(stiffness, wide_mul(strain, strain)), job.trickle);
            wide_store(job.memory[b].grip + lane, grip);
            wide damped = wide_add_mul(strain, change, wide_load(springs->damping + lane));
            wide push = wide_negate(wide_mul(wide_mul(grip, stiffness), damped));
            wide3_scatter_add(job.force, index, wide3_scale(at.g0, push));
            wide3_scatter_add(job.force, index + SUP_LANES, wide3_scale(at.g1, push));
            wide3_scatter_add(job.force, index + 2 * SUP_LANES, wide3_scale(at.g2, push));
            wide3_scatter_add(job.force, index + 3 * SUP_LANES, wide3_scale(at.g3, push));
        }
    }
}

static void add_angle_forces(const sup_angle_job *job) {
    if (job->form == SUP_QUAD)
        add_forces_of(SUP_QUAD, *job);
    else if (job->form == SUP_HINGE)
        add_forces_of(SUP_HINGE, *job);
    else
        add_forces_of(SUP_JOINT, *job);
}

WIDE_INLINE void nudge(const sup_motion *motion, sup_float4 *points, const uint32_t *index,
                       wide3 gradient, wide amount) {
    wide3 by = wide3_scale(gradient, wide_mul(amount, wide4_gather(points, index).w));
    wide3_scatter_add(points, index, by);
    wide3_scatter_add(motion->move, index, by);
}

// Moves the corners of each quad that has sheared past its limit back to it, and `points` too.
static void limit_shear(const sup_batches *quads, const sup_angle_shape *shapes, sup_floats *limits,
                        const sup_motion *motion, sup_float4 *points) {
    for (size_t b = 0; b < quads->count; b++) {
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            const uint32_t *index = quads->corners[4 * b] + lane;
            wide steepness;
            angle at = angle_at(SUP_QUAD, points, index, &steepness);
            wide strain = wide_sub(at.value, wide_load(shapes[b].angle + lane));
            wide excess = wide_sub(wide_clamp(strain, wide_load(limits[b] + lane)), strain);
            wide amount = wide_div(excess, wide_max(steepness, wide_set(1e-12F)));
            nudge(motion, points, index, at.g0, amount);
            nudge(motion, points, index + SUP_LANES, at.g1, amount);
            nudge(motion, points, index + 2 * SUP_LANES, at.g2, amount);
            nudge(motion, points, index + 3 * SUP_LANES, at.g3, amount);
        }
    }
}

#endif
