// Four floats that the compiler adds and multiplies at once: a point, a direction or a colour.
#ifndef PREVIEW_VECTOR_H
#define PREVIEW_VECTOR_H

#include <math.h>
#include <string.h>
#include <supple/transform.h>

#define PV_PI 3.14159265F
#define PV_DEGREE (PV_PI / 180)

// x, y, z and 0; or red, green, blue and alpha.
typedef float pv_vec __attribute__((vector_size(16)));
typedef int32_t pv_ints __attribute__((vector_size(16)));

// These give `b` or `low` for NaN, and unlike fminf and fmaxf need no call.
static inline float pv_min(float a, float b) {
    return a < b ? a : b;
}

static inline float pv_max(float a, float b) {
    return a > b ? a : b;
}

static inline float pv_clamp(float x, float low, float high) {
    return pv_min(pv_max(x, low), high);
}

// Rises smoothly from 0 at `from` to 1 at `to`.
static inline float pv_ease(float from, float to, float x) {
    float t = pv_clamp((x - from) * (1 / (to - from)), 0, 1);
    return t * t * (3 - 2 * t);
}

// For what fits an int.
static inline int pv_floor(float x) {
    int whole = (int)x;
    return whole - ((float)whole > x);
}

static inline pv_vec pv_splat(float x) {
    return (pv_vec){x, x, x, x};
}

static inline pv_vec pv_load3(const float *xyz) {
    return (pv_vec){xyz[0], xyz[1], xyz[2], 0};
}

static inline pv_vec pv_load4(const float *values) {
    pv_vec loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline void pv_store3(float *xyz, pv_vec a) {
    memcpy(xyz, &a, 3 * sizeof(float));
}

static inline pv_vec pv_from_vec3(sup_vec3 a) {
    return (pv_vec){a.x, a.y, a.z, 0};
}

static inline pv_vec pv_from_dvec3(sup_dvec3 a) {
    return (pv_vec){(float)a.x, (float)a.y, (float)a.z, 0};
}

static inline pv_vec pv_select(pv_ints mask, pv_vec chosen, pv_vec otherwise) {
    return (pv_vec)((mask & (pv_ints)chosen) | (~mask & (pv_ints)otherwise));
}

static inline pv_vec pv_lower(pv_vec a, pv_vec b) {
    return pv_select(a < b, a, b);
}

static inline pv_vec pv_higher(pv_vec a, pv_vec b) {
    return pv_select(a > b, a, b);
}

// To 0 to 1, and NaN to 0.
static inline pv_vec pv_saturate(pv_vec a) {
    return pv_lower(pv_higher(a, pv_splat(0)), pv_splat(1));
}

// For what fits an int.
static inline pv_vec pv_truncate(pv_vec a) {
    return __builtin_convertvector(__builtin_convertvector(a, pv_ints), pv_vec);
}

static inline bool pv_any(pv_ints mask) {
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return halves[0] | halves[1];
}

static inline pv_vec pv_mix(pv_vec a, pv_vec b, float t) {
    return a + (b - a) * t;
}

static inline float pv_dot(pv_vec a, pv_vec b) {
    pv_vec product = a * b;
    return product[0] + product[1] + product[2];
}

static inline pv_vec pv_cross(pv_vec a, pv_vec b) {
    pv_vec turned = a * (pv_vec){b[1], b[2], b[0], b[3]} - b * (pv_vec){a[1], a[2], a[0], a[3]};
    return (pv_vec){turned[1], turned[2], turned[0], turned[3]};
}

static inline float pv_length(pv_vec a) {
    return sqrtf(pv_dot(a, a));
}

// A vector of no length becomes +Y.
static inline pv_vec pv_unit(pv_vec a) {
    float length = pv_length(a);
    return length > 0 && length < INFINITY ? a / length : (pv_vec){0, 1, 0, 0};
}

// A unit vector at right angles to unit `a`: level, and to the right for one who looks against `a`.
static inline pv_vec pv_across(pv_vec a) {
    return fabsf(a[1]) > 0.99999F ? pv_unit((pv_vec){fabsf(a[1]), -a[0] * a[1], 0, 0})
                                  : pv_unit((pv_vec){a[2], 0, -a[0], 0});
}

// `azimuth` turns from +Z toward +X. Both are in radians.
static inline pv_vec pv_bearing(float azimuth, float elevation) {
    float level = cosf(elevation);
    return (pv_vec){sinf(azimuth) * level, sinf(elevation), cosf(azimuth) * level, 0};
}

// Finite, and near enough that products of lengths stay so.
static inline bool pv_is_drawable(pv_vec point) {
    return pv_dot(point, point) < 1e20F;
}

#endif
