// Particles by the group of lanes: their columns, their draws, and what runs over their lives.
#ifndef SUP_PARTICLES_KERNELS_GROUPS_H
#define SUP_PARTICLES_KERNELS_GROUPS_H

#include "core/wide/curve.h"
#include "core/wide/wind.h"
#include "particles/job.h"

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define EACH_GROUP_OF(at, block)                                                                   \
    for (uint32_t at = (block)->first / WIDE_LANES * WIDE_LANES; at < (block)->end;                \
         at += WIDE_LANES)
// NOLINTEND(bugprone-macro-parentheses)

#define ALL_LANES ((1U << WIDE_LANES) - 1)

WIDE_INLINE wide column_at(const sup_swarm *swarm, sup_column column, uint32_t at) {
    return wide_load(&SUP_FLOAT(swarm, column, at));
}

WIDE_INLINE wide3 column3_at(const sup_swarm *swarm, sup_column column, uint32_t at) {
    const sup_word *x = swarm_column(swarm, column) + at;
    return (wide3){wide_load(&x->f), wide_load(&x[swarm->stride].f),
                   wide_load(&x[(size_t)2 * swarm->stride].f)};
}

WIDE_INLINE wide_int seeds_at(const sup_swarm *swarm, uint32_t at) {
    return wide_int_load(&SUP_UINT(swarm, SUP_SEED, at));
}

// A bit for each lane that is in the block and the state.
WIDE_INLINE uint32_t lanes_taken(const sup_block_of *block, uint32_t state, uint32_t at) {
    uint32_t lanes = ALL_LANES;
    if (at + WIDE_LANES > block->end)
        lanes >>= at + WIDE_LANES - block->end;
    if (at < block->first)
        lanes &= ALL_LANES << (block->first - at);
    if (state == SUP_ANY_STATE)
        return lanes;
    wide_int marks = wide_int_load(&SUP_UINT(block->swarm, SUP_MARKS, at));
    wide states = wide_of_int(wide_int_and(marks, wide_int_set(SUP_STATE_MARKS)));
    return lanes &
           wide_bits(wide_less(wide_abs(wide_sub(states, wide_set((float)state))), wide_set(0.5F)));
}

// Nine columns are more streams than a processor follows well, and a small emitter's are too short.
WIDE_INLINE void prefetch_group(const sup_block_of *block, uint32_t at, bool velocities) {
    if (!block->ahead.words || at % SUP_LANES)
        return;
    uintptr_t row = (uintptr_t)block->ahead.words + (at - block->base) * sizeof(sup_word);
#pragma GCC unroll 16
    for (size_t column = 0; column <= SUP_SEED; column++)
        if (velocities || column < SUP_VELOCITY ||
            column >= SUP_AGE) // NOLINTNEXTLINE: it may be past the end
            prefetch((const void *)(row + column * block->ahead.stride * sizeof(sup_word)));
}

// Leaves the other lanes as they are.
WIDE_INLINE void put_lanes(float *to, uint32_t lanes, wide value) {
    static const _Alignas(64) sup_indices own_bits = {
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    if (lanes != ALL_LANES) {
        wide own = wide_of_int(wide_int_and(wide_int_set(lanes), wide_int_load(own_bits)));
        value = wide_select(wide_positive(own), value, wide_load(to));
    }
    wide_store(to, value);
}

WIDE_INLINE void put_column3(const sup_swarm *swarm, sup_column column, uint32_t at, uint32_t lanes,
                             wide3 a) {
    sup_word *x = swarm_column(swarm, column) + at;
    put_lanes(&x->f, lanes, a.x);
    put_lanes(&x[swarm->stride].f, lanes, a.y);
    put_lanes(&x[(size_t)2 * swarm->stride].f, lanes, a.z);
}

WIDE_INLINE void pick_lanes(sup_picks *picks, const sup_block_of *block, uint32_t at,
                            uint32_t lanes) {
    picks->bits[(at - block->base) / 64] |= (uint64_t)lanes << at % 64;
}

WIDE_INLINE wide drawn_by(sup_draw draw, wide_int seeds, uint32_t multiplier) {
    if (draw.step == 0)
        return wide_set(draw.middle);
    wide product = wide_of_int(wide_int_mul(seeds, wide_int_set(multiplier)));
    return wide_add_mul(wide_set(draw.middle), wide_set(draw.step), product);
}

WIDE_INLINE wide drawn(sup_draw draw, wide_int seeds, uint32_t kind) {
    return drawn_by(draw, seeds, draw_multiplier(kind));
}

WIDE_INLINE wide wide_lerp(wide a, wide b, wide t) {
    return wide_add_mul(a, wide_sub(b, a), t);
}

typedef struct wide_bearing {
    wide cosine, sine;
} wide_bearing;

WIDE_INLINE wide_bearing bearings_of(wide turns) {
    wide half = wide_mul(part_cycle(turns), wide_set((float)SUP_PI));
    wide squared = wide_add_mul(wide_set(1e-20F), half, half);
    wide sine = wide_set(sine_series[0]), cosine = wide_set(cosine_series[0]);
    for (int i = 1; i < SUP_SERIES_TERMS; i++) {
        sine = wide_add_mul(wide_set(sine_series[i]), sine, squared);
        cosine = wide_add_mul(wide_set(cosine_series[i]), cosine, squared);
    }
    sine = wide_mul(sine, half);
    wide twice = wide_add(sine, sine);
    return (wide_bearing){wide_sub(wide_set(1), wide_mul(twice, sine)), wide_mul(twice, cosine)};
}

// How far through its life a particle is, and the seconds that the whole would take at this pace.
typedef struct progress {
    wide fraction, seconds;
} progress;

// A state that gives a new life goes on from the fraction reached, unless it `owns` the curve.
WIDE_INLINE progress progress_at(const sup_swarm *swarm, uint32_t at, wide age, bool owns) {
    wide life = column_at(swarm, SUP_LIFE, at), lived = wide_zero(), one = wide_set(1);
    if (swarm_has(swarm, SUP_ENTERED)) {
        wide entered = column_at(swarm, SUP_ENTERED, at);
        lived = owns ? lived : column_at(swarm, SUP_LIVED, at);
        age = wide_sub(age, entered);
        life = wide_div(wide_sub(life, entered), wide_sub(one, lived));
    }
    life = wide_max(life, wide_set(1e-9F));
    return (progress){wide_saturate(wide_add(lived, wide_div(age, life))), life};
}

// Straight lines through points of `width` floats, a fraction first. The ends hold outside.
WIDE_INLINE wide polyline_at(const float *points, uint32_t count, size_t width, size_t channel,
                             wide t) {
    wide value = wide_set(points[1 + channel]);
    for (const float *a = points, *b = a + width; b < points + count * width; a = b, b += width) {
        wide share = wide_mul(wide_sub(t, wide_set(a[0])), wide_set(1 / max_f(b[0] - a[0], 1e-9F)));
        value =
            wide_add_mul(value, wide_saturate(share), wide_set(b[1 + channel] - a[1 + channel]));
    }
    return value;
}

typedef struct ramp {
    wide start, end;
} ramp;

// How the ends of a ramp are drawn. It is worked out before a loop.
typedef struct ramp_draws {
    sup_draw start, end;
    uint32_t start_multiplier, end_multiplier;
} ramp_draws;

WIDE_INLINE ramp_draws ramp_draws_of(sup_range start, sup_range end, bool linked, uint32_t kind) {
    return (ramp_draws){draw_of(start, 1), draw_of(end, 1), draw_multiplier(kind),
                        draw_multiplier(kind + !linked)};
}

WIDE_INLINE ramp_draws draws_over_life(const sup_over_life *value, uint32_t kind) {
    return ramp_draws_of(value->start, value->end, value->linked, kind);
}

WIDE_INLINE ramp ramp_of(const ramp_draws *draws, wide_int seeds) {
    return (ramp){drawn_by(draws->start, seeds, draws->start_multiplier),
                  drawn_by(draws->end, seeds, draws->end_multiplier)};
}

WIDE_INLINE wide over_life_at(const sup_over_life *value, ramp ends, wide t) {
    wide plain = wide_lerp(ends.start, ends.end, t);
    return value->point_count
               ? wide_mul(plain, polyline_at(value->curve, value->point_count, 2, 0, t))
               : plain;
}

#endif
