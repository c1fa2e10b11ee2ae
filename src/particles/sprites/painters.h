// Each sprite is a function that gives the shade at any place in its square.
#ifndef SUP_PARTICLES_SPRITES_PAINTERS_H
#define SUP_PARTICLES_SPRITES_PAINTERS_H

#include "core/math.h"

enum { SUP_FLAME_COLUMNS = 4 };

typedef struct sup_brush {
    float x, y;     // from -1 to 1, with y up
    float radius;   // from the middle
    float pixel;    // the width of one
    uint32_t frame; // of a sheet
} sup_brush;

// Both are clamped to 0 to 1 afterwards. The grey counts where alpha is 0 too, as filters mix it
// in.
typedef struct sup_shade {
    float grey, alpha;
} sup_shade;

typedef sup_shade sup_painter(const sup_brush *at);

sup_painter sup_paint_soft, sup_paint_disc, sup_paint_spark, sup_paint_star, sup_paint_ring,
    sup_paint_band, sup_paint_flare;
sup_painter sup_paint_smoke, sup_paint_cloud, sup_paint_mist, sup_paint_flame;
sup_painter sup_paint_drop, sup_paint_ripple, sup_paint_waves, sup_paint_snowflake;
sup_painter sup_paint_leaf;

static inline float square_f(float x) {
    return x * x;
}

static inline float hypot_f(float x, float y) {
    return sqrtf(x * x + y * y);
}

// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
static inline float ease_between(float from, float to, float x) {
    float t = clamp_f((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// Like a Gaussian, but exactly 0 from -1 and 1 outward.
static inline float bell_curve(float x) {
    float rest = max_f(1 - x * x, 0);
    return rest * rest * rest;
}

// The share of a pixel that a shape covers, from how far outside its edge the middle is.
static inline float pixel_cover(const sup_brush *at, float outside) {
    return ease_between(at->pixel, -at->pixel, outside);
}

#endif
