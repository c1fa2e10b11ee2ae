// Counter-based random numbers. A particle's seed comes from what bore it, and all its draws from
// that, so nothing depends on the order of the work.
#ifndef SUP_PARTICLES_DRAWS_H
#define SUP_PARTICLES_DRAWS_H

#include "core/math.h"
#include <supple/param.h>

#define SUP_GOLDEN 0x9E3779B9U // 2^32 over the golden ratio

// One-to-one, and each bit in flips half of those out. The constants are MurmurHash3's.
static inline uint32_t scramble(uint32_t x) {
    x = (x ^ x >> 16) * 0x85EBCA6BU;
    x = (x ^ x >> 13) * 0xC2B2AE35U;
    return x ^ x >> 16;
}

static inline uint32_t seed_of(uint32_t source, uint32_t index) {
    return scramble(source + SUP_GOLDEN * (index + 1));
}

// The draws that are made once, at a birth or on entering a state, come from a stream.
typedef struct sup_dice {
    uint32_t state;
} sup_dice;

// Between 0 and 1, and never either.
static inline float roll(sup_dice *dice) {
    dice->state += SUP_GOLDEN;
    return ((float)(int32_t)(scramble(dice->state) >> 9) + 0.5F) * 0x1p-23F;
}

static inline float roll_between(sup_dice *dice, sup_range range) {
    return lerp_f(range.min, range.max, roll(dice));
}

// Those that are made again in each step or read are the seed times an odd number of their own.
typedef enum sup_draw_kind {
    SUP_DRAW_GRAVITY = 1,
    SUP_DRAW_DRAG,
    SUP_DRAW_RADIAL,
    SUP_DRAW_ORBIT,
    SUP_DRAW_TANGENTIAL,
    SUP_DRAW_NORMAL,
    SUP_DRAW_ORBIT_SPEED,
    SUP_DRAW_ROTATION,
    SUP_DRAW_END_ROTATION,
    SUP_DRAW_PALETTE,
    SUP_DRAW_FRAME,
    SUP_DRAW_SPIN_AXIS, // two each
    SUP_DRAW_RADIUS = SUP_DRAW_SPIN_AXIS + 2,
    SUP_DRAW_SPIN = SUP_DRAW_RADIUS + 2,
    SUP_DRAW_SIZE = SUP_DRAW_SPIN + 2,
    SUP_DRAW_ALPHA = SUP_DRAW_SIZE + 2,
    SUP_DRAW_COLOR = SUP_DRAW_ALPHA + 2 // two for each channel
} sup_draw_kind;

static inline uint32_t draw_multiplier(uint32_t kind) {
    return scramble(kind) | 1;
}

// A range as kernels take it: middle + step * the product, taken as signed.
typedef struct sup_draw {
    float middle, step;
} sup_draw;

static inline sup_draw draw_of(sup_range range, float scale) {
    float width = (range.max - range.min) * scale;
    return (sup_draw){(range.min + range.max) / 2 * scale,
                      fabsf(width) > 1e-20F ? width * 0x1p-32F : 0};
}

static inline bool draw_is_zero(sup_draw draw) {
    return draw.middle == 0 && draw.step == 0;
}

static inline float draw_value(sup_draw draw, uint32_t seed, uint32_t kind) {
    return draw.middle + draw.step * (float)(int32_t)(seed * draw_multiplier(kind));
}

// Taylor's series for sin(a)/a and cos(a) in a^2, highest first. They hold to 6e-8 up to pi/2.
enum { SUP_SERIES_TERMS = 7 };
static const float sine_series[SUP_SERIES_TERMS] = {
    1.0F / 6227020800.0F, -1.0F / 39916800, 1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1};
static const float cosine_series[SUP_SERIES_TERMS] = {
    1.0F / 479001600, -1.0F / 3628800, 1.0F / 40320, -1.0F / 720, 1.0F / 24, -0.5F, 1};

typedef struct sup_azimuth {
    float cosine, sine;
} sup_azimuth;

// For -0.5 to 0.5 turns.
static inline sup_azimuth bearing_of(float turns) {
    float half = turns * (float)SUP_PI, squared = half * half, sine = sine_series[0],
          cosine = cosine_series[0];
    for (int i = 1; i < SUP_SERIES_TERMS; i++) {
        sine = sine_series[i] + sine * squared;
        cosine = cosine_series[i] + cosine * squared;
    }
    sine *= half;
    return (sup_azimuth){1 - 2 * sine * sine, 2 * sine * cosine};
}

static inline sup_azimuth bearing_in_degrees(float degrees) {
    float turns = clamp_f(degrees / 360, -1e9F, 1e9F);
    return bearing_of(turns - (float)(int32_t)(turns + (turns < 0 ? -0.5F : 0.5F)));
}

// The unit vector `drop` below the top of the unit sphere in z, and `turns` round. Even drops are
// even in area (Archimedes).
static inline sup_vec3 on_sphere(float drop, float turns) {
    sup_azimuth round = bearing_of(turns);
    float ring = sqrtf(max_f(drop * (2 - drop), 0));
    return v3(ring * round.cosine, ring * round.sine, 1 - drop);
}

#endif
