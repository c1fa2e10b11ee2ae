// Shear and bend springs, as forces: -stiffness * (strain + damping * its rate) * gradient.
#ifndef SUP_SOFT_KERNELS_ANGLES_H
#define SUP_SOFT_KERNELS_ANGLES_H

#include "core/math.h"
#include "soft/kernels/angle_forms.h"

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

#endif
