// Size, rotation and colour, which follow from a particle's seed and age and are never stored.
#ifndef SUP_PARTICLES_KERNELS_LOOKS_H
#define SUP_PARTICLES_KERNELS_LOOKS_H

#include "particles/kernels/groups.h"

typedef struct look_draws {
    ramp_draws size, spin, color[3], alpha;
    sup_draw rotation, end_rotation;
} look_draws;

WIDE_INLINE float channel_of(sup_vec3 color, uint32_t channel) {
    return channel == 0 ? color.x : channel == 1 ? color.y : color.z;
}

WIDE_INLINE look_draws look_draws_of(const sup_emitter_def *def) {
    const sup_color_over_life *color = &def->color;
    look_draws draws = {draws_over_life(&def->size, SUP_DRAW_SIZE),
                        draws_over_life(&def->spin, SUP_DRAW_SPIN),
                        .alpha = draws_over_life(&def->alpha, SUP_DRAW_ALPHA),
                        draw_of(def->rotation, 1), draw_of(def->end_rotation, 1)};
    for (uint32_t c = 0; c < 3; c++) {
        sup_range start = {channel_of(color->start.min, c), channel_of(color->start.max, c)};
        sup_range end = {channel_of(color->end.min, c), channel_of(color->end.max, c)};
        draws.color[c] =
            ramp_draws_of(start, end, color->linked, SUP_DRAW_COLOR + 2 * c * color->each_channel);
    }
    return draws;
}

WIDE_INLINE ramp saturated_ramp(ramp ends) {
    return (ramp){wide_saturate(ends.start), wide_saturate(ends.end)};
}

WIDE_INLINE wide sizes_at(const sup_look_job *job, const look_draws *draws, const sup_swarm *swarm,
                          uint32_t at, wide t) {
    const sup_over_life *size = &job->def->size;
    ramp ends = ramp_of(&draws->size, seeds_at(swarm, at));
    wide zero = wide_zero();
    wide width =
        over_life_at(size, (ramp){wide_max(ends.start, zero), wide_max(ends.end, zero)}, t);
    if (swarm_has(swarm, SUP_WEIGHT))
        width = wide_lerp(wide_set(job->def->from.size), width, column_at(swarm, SUP_WEIGHT, at));
    return wide_mul(wide_max(width, zero), wide_set(job->scale));
}

// From 0 to t. On each piece of the curve the spin is a quadratic, so Simpson's rule is exact.
WIDE_INLINE wide spin_integral(const sup_over_life *spin, ramp ends, wide t) {
    wide half = wide_set(0.5F), sum = wide_zero();
    if (spin->point_count == 0)
        return wide_mul(t, wide_lerp(ends.start, ends.end, wide_mul(t, half)));
    float from = 0, factor = spin->curve[1];
    for (size_t i = 0; i <= spin->point_count; i++) {
        bool is_last = i == spin->point_count;
        float to = is_last ? 1 : spin->curve[2 * i],
              next = is_last ? factor : spin->curve[2 * i + 1];
        wide length =
            wide_min(wide_max(wide_sub(t, wide_set(from)), wide_zero()), wide_set(to - from));
        wide c0 = wide_set(factor),
             c1 = wide_add_mul(c0, length, wide_set((next - factor) / max_f(to - from, 1e-9F)));
        wide r0 = wide_lerp(ends.start, ends.end, wide_set(from));
        wide r1 = wide_add_mul(r0, length, wide_sub(ends.end, ends.start));
        wide sixths = wide_add_mul(wide_add_mul(wide_mul(c0, r0), c1, r1), wide_add(c0, c1),
                                   wide_add(r0, r1));
        sum = wide_add_mul(sum, sixths, wide_mul(length, wide_set(1.0F / 6)));
        from = to;
        factor = next;
    }
    return sum;
}

WIDE_INLINE wide rotations_at(const sup_emitter_def *def, const look_draws *draws,
                              const sup_swarm *swarm, uint32_t at, progress now) {
    wide_int seeds = seeds_at(swarm, at);
    wide angle = drawn(draws->rotation, seeds, SUP_DRAW_ROTATION);
    if (def->has_end_rotation)
        angle = wide_lerp(angle, drawn(draws->end_rotation, seeds, SUP_DRAW_END_ROTATION),
                          now.fraction);
    ramp ends = ramp_of(&draws->spin, seeds);
    angle = wide_add_mul(angle, now.seconds, spin_integral(&def->spin, ends, now.fraction));
    return swarm_has(swarm, SUP_TURNED) ? wide_add(angle, column_at(swarm, SUP_TURNED, at)) : angle;
}

WIDE_INLINE wide channels_at(const sup_emitter_def *def, const look_draws *draws,
                             const sup_swarm *swarm, uint32_t at, uint32_t c, wide t) {
    const sup_color_over_life *color = &def->color;
    wide_int seeds = seeds_at(swarm, at);
    ramp ends = saturated_ramp(ramp_of(&draws->color[c], seeds));
    wide value = wide_lerp(ends.start, ends.end, t);
    if (color->point_count) {
        t = color->pick ? drawn(draw_of((sup_range){0, 1}, 1), seeds, SUP_DRAW_PALETTE) : t;
        value = wide_mul(value, polyline_at(color->curve, color->point_count, 4, c, t));
    }
    if (swarm_has(swarm, SUP_TINT))
        value = wide_lerp(wide_set(channel_of(def->from.color, c)), value,
                          column_at(swarm, SUP_TINT + c, at));
    return wide_saturate(value);
}

// The copies tell the compiler that the looks do not hold them.
static void look_at_block(const sup_block_of *given, uint32_t state, const sup_look_job *given_job,
                          sup_looks *looks) {
    const sup_swarm own_swarm = *given->swarm, *swarm = &own_swarm;
    const sup_block_of own_block = {swarm, given->base, given->first, given->end, given->ahead},
                       *block = &own_block;
    const sup_look_job own_job = *given_job, *job = &own_job;
    const sup_emitter_def *def = job->def;
    const look_draws draws = look_draws_of(def);
    EACH_GROUP_OF (at, block) {
        prefetch_group(block, at, false);
        uint32_t lanes = lanes_taken(block, state, at), i = at - block->base;
        if (!lanes)
            continue;
        wide age = column_at(swarm, SUP_AGE, at);
        progress whole = progress_at(swarm, at, age, false);
        progress own = job->owns ? progress_at(swarm, at, age, true) : whole;
        put_lanes(looks->lived + i, lanes, whole.fraction);
        if (job->wants_sizes)
            put_lanes(looks->size + i, lanes,
                      sizes_at(job, &draws, swarm, at,
                               (job->owns & SUP_OWNS_SIZE ? own : whole).fraction));
        if (job->wants_rotations)
            put_lanes(
                looks->rotation + i, lanes,
                rotations_at(def, &draws, swarm, at, job->owns & SUP_OWNS_SPIN ? own : whole));
        if (!job->wants_colors)
            continue;
        wide t = (job->owns & SUP_OWNS_COLOR ? own : whole).fraction;
        put_lanes(looks->color[0] + i, lanes, channels_at(def, &draws, swarm, at, 0, t));
        put_lanes(looks->color[1] + i, lanes, channels_at(def, &draws, swarm, at, 1, t));
        put_lanes(looks->color[2] + i, lanes, channels_at(def, &draws, swarm, at, 2, t));
        ramp ends = ramp_of(&draws.alpha, seeds_at(swarm, at));
        t = (job->owns & SUP_OWNS_ALPHA ? own : whole).fraction;
        put_lanes(looks->color[3] + i, lanes,
                  wide_saturate(over_life_at(&def->alpha, saturated_ramp(ends), t)));
    }
}

#endif
