// Shear and bend springs, as forces: -stiffness * (strain + damping * its rate) * gradient.
#ifndef SUP_SOFT_KERNELS_ANGLES_H
#define SUP_SOFT_KERNELS_ANGLES_H

#include "core/math.h"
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

static void measure_angles(sup_angle_form form, const sup_batches *batches, const sup_float4 *rest,
                           sup_angle_shape *shapes) {
    for (size_t b = 0; b < batches->count; b++) {
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            angle at = angle_at(form, rest, corners_of_batch(batches, 4, b), lane);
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
WIDE_INLINE wide next_grip(float *memory, wide max_steepness, wide steepness, wide full_energy,
                           float trickle) {
    wide grip = wide_load(memory), one = wide_set(1);
    if (!wide_any(wide_less(wide_min(wide_sub(grip, one), wide_sub(max_steepness, steepness)),
                            wide_zero())))
        return one;
    wide regained = wide_div(wide_set(trickle), wide_add(full_energy, wide_set(trickle)));
    grip = wide_min(wide_div(max_steepness, steepness), wide_min(wide_add(grip, regained), one));
    wide_store(memory, grip);
    return grip;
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

// By which each spring's gradient is its force.
WIDE_INLINE wide push_of(sup_angle_form form, const sup_angle_job *job, size_t b, uint32_t lane,
                         const angle *at) {
    const sup_angle_springs *springs = &job->springs[b];
    wide strain = wide_sub(at->value, wide_load(springs->rest_angle + lane));
    wide change = wide_sub(strain, wide_load(job->memory[b].strain + lane));
    if (form == SUP_JOINT)
        change = wide_mul(joint_rate(at, job->velocity, job->batches->corners[4 * b] + lane),
                          wide_set(job->interval));
    if (form == SUP_HINGE) {
        strain = shortest_turn(strain);
        change = shortest_turn(change);
    }
    if (job->elastic_limits)
        strain = yield_angle(job, b, lane, strain);
    wide_store(job->memory[b].strain + lane, strain);
    wide stiffness = wide_load(springs->stiffness + lane);
    wide grip =
        next_grip(job->memory[b].grip + lane, wide_load(springs->max_steepness + lane),
                  at->steepness, wide_mul(stiffness, wide_mul(strain, strain)), job->trickle);
    wide damped = wide_add_mul(strain, change, wide_load(springs->damping + lane));
    return wide_negate(wide_mul(wide_mul(grip, stiffness), damped));
}

// A quad's opposite corners take opposite forces.
WIDE_INLINE void add_to_corners(sup_angle_form form, sup_float4 *to, batch_corners c, bool is_run,
                                wide_rows forces[4][TURNS]) {
    add_to_corner(to, c, is_run, 0, forces[form == SUP_QUAD ? 2 : 0], form == SUP_QUAD);
    add_to_corner(to, c, is_run, 2, forces[2], false);
    add_to_corner(to, c, is_run, 1, forces[1], false);
    if (form != SUP_JOINT)
        add_to_corner(to, c, is_run, 3, forces[form == SUP_QUAD ? 1 : 3], form == SUP_QUAD);
}

WIDE_INLINE void add_batch_forces(sup_angle_form form, const sup_angle_job *job, size_t b,
                                  batch_corners c, const half_angle *halves) {
    wide_rows forces[4][TURNS];
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        angle at = end_angle(form, &halves[turn]);
        wide push = push_of(form, job, b, turn * WIDE_LANES, &at), zero = wide_zero();
        forces[1][turn] = rows_of_lanes(wide3_scale(at.g1, push), zero);
        forces[2][turn] = rows_of_lanes(wide3_scale(at.g2, push), zero);
        if (form != SUP_QUAD)
            forces[0][turn] = rows_of_lanes(wide3_scale(at.g0, push), zero);
        if (form == SUP_HINGE)
            forces[3][turn] = rows_of_lanes(wide3_scale(at.g3, push), zero);
    }
    if (form != SUP_JOINT && c.runs)
        add_to_corners(form, job->force, c, true, forces);
    else
        add_to_corners(form, job->force, c, false, forces);
}

// For its last stage. A force that is taken once a step finds these out of the cache.
WIDE_INLINE void prefetch_batch(const sup_angle_job *job, size_t b) {
    prefetch(job->springs[b].rest_angle);
    prefetch(job->springs[b].stiffness);
    prefetch(job->springs[b].damping);
    prefetch(job->springs[b].max_steepness);
    prefetch(job->memory[b].strain);
    prefetch(job->memory[b].grip);
}

WIDE_INLINE void add_forces_of(sup_angle_form form, const sup_angle_job job, sup_span span) {
    enum { AT_ONCE = 4 }; // batches
    const sup_batches batches = *job.batches;
    for (size_t first = span.begin; first < span.end; first += AT_ONCE) {
        size_t count = min_u(span.end - (uint32_t)first, AT_ONCE);
        half_angle halves[AT_ONCE * TURNS];
        for (size_t i = 0; i < count * TURNS; i++) {
            batch_corners c = corners_of_batch(&batches, 4, first + i / TURNS);
            if (i % TURNS == 0)
                prefetch_batch(&job, first + i / TURNS);
            if (form != SUP_JOINT && c.runs)
                begin_angle(form, job.points, c, true, i % TURNS * WIDE_LANES, &halves[i]);
            else
                begin_angle(form, job.points, c, false, i % TURNS * WIDE_LANES, &halves[i]);
        }
        for (size_t i = 0; form == SUP_HINGE && i < count * TURNS; i++)
            turn_hinge(&halves[i]);
        for (size_t i = 0; i < count; i++)
            add_batch_forces(form, &job, first + i, corners_of_batch(&batches, 4, first + i),
                             halves + i * TURNS);
    }
}

static void add_angle_forces(const sup_angle_job *job, sup_span batches) {
    if (job->form == SUP_QUAD)
        add_forces_of(SUP_QUAD, *job, batches);
    else if (job->form == SUP_HINGE)
        add_forces_of(SUP_HINGE, *job, batches);
    else
        add_forces_of(SUP_JOINT, *job, batches);
}

// Moves the corners of the set's quads that have sheared past their limit back to it, and `points`
// too. Returns whether any quad of the batch had.
WIDE_INLINE bool limit_quads(batch_corners c, const float *in_set, const float *rest,
                             const float *limits, sup_float4 *move, sup_float4 *points) {
    wide_rows moves[4][TURNS];
    bool any = false;
    for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
        angle at = angle_at(SUP_QUAD, points, c, lane);
        wide strain = wide_sub(at.value, wide_load(rest + lane));
        wide excess = wide_sub(wide_clamp(strain, wide_load(limits + lane)), strain);
        any |= wide_any(wide_positive(wide_abs(excess)));
        wide amount = wide_div(wide_mul(excess, wide_load(in_set + lane)),
                               wide_max(at.steepness, wide_set(1e-12F)));
        const wide3 gradient[4] = {at.g0, at.g1, at.g2, at.g3};
        for (int k = 0; k < 4; k++) {
            wide share = wide_mul(amount, rows_to_lanes(corner_rows(points, c, false, k, lane)).w);
            moves[k][lane / WIDE_LANES] =
                rows_of_lanes(wide3_scale(gradient[k], share), wide_zero());
        }
    }
    for (int k = 0; any && k < 4; k++) {
        add_to_corner(points, c, false, k, moves[k], false);
        add_to_corner(move, c, false, k, moves[k], false);
    }
    return any;
}

// Neighbours that moved a vertex at once would overshoot, and ever more. So a batch goes in sets of
// lanes that share none: every other quad of each half of a run.
static void limit_shear(const sup_batches *quads, sup_span span, const sup_angle_shape *shapes,
                        sup_floats *limits, const sup_motion *motion, sup_float4 *points) {
    _Alignas(64) sup_floats sets[4] = {{0}};
    for (uint32_t offset = 0; offset < SUP_LANES; offset++)
        sets[offset / SUP_HALF_RUN * 2 + offset % 2][lane_in_run(offset)] = 1;
    for (size_t b = span.begin; b < span.end; b++)
        for (int set = 0; set < 4; set++)
            if (!limit_quads(corners_of_batch(quads, 4, b), sets[set], shapes[b].angle, limits[b],
                             motion->move, points))
                break;
}

#endif
