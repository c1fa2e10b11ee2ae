// Scalar maths for everything outside the kernels.
//
// The rules that keep results the same on every machine:
//  - only +, -, *, / and sqrt, which IEEE 754 rounds one way, and exact functions such as floor;
//    the rest of libm is replaced by the series in elementary.c;
//  - no fused multiply-add (the build turns contraction off) and no approximate reciprocals;
//  - min and max are written as comparisons, which fixes their answer for NaN and -0;
//  - a sum runs in one order whatever the lane count;
//  - a step turns the host's flush-to-zero off, and kernels keep clear of denormals.
#ifndef SUP_CORE_MATH_H
#define SUP_CORE_MATH_H

#include <math.h>
#include <supple/transform.h>

#define SUP_PI 3.14159265358979323846

double sup_exp(double x);
double sup_atan2(double y, double x); // radians

static inline float min_f(float a, float b) {
    return a < b ? a : b;
}

static inline float max_f(float a, float b) {
    return a > b ? a : b;
}

static inline double min_d(double a, double b) {
    return a < b ? a : b;
}

static inline double max_d(double a, double b) {
    return a > b ? a : b;
}

static inline float clamp_f(float x, float low, float high) {
    return min_f(max_f(x, low), high);
}

static inline float lerp_f(float a, float b, float t) {
    return a + (b - a) * t;
}

// From 1 at 0 to 0 at 1, level at both.
static inline float smooth_fade(float t) {
    return (1 - t) * (1 - t) * (1 + 2 * t);
}

static inline uint32_t min_u(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t max_u(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint32_t round_up(uint32_t count, uint32_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

static inline sup_vec3 v3(float x, float y, float z) {
    return (sup_vec3){x, y, z};
}

static inline sup_vec3 v3_load(const float *xyz) {
    return v3(xyz[0], xyz[1], xyz[2]);
}

static inline void v3_store(float *xyz, sup_vec3 a) {
    xyz[0] = a.x;
    xyz[1] = a.y;
    xyz[2] = a.z;
}

static inline sup_vec3 v3_add(sup_vec3 a, sup_vec3 b) {
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline sup_vec3 v3_sub(sup_vec3 a, sup_vec3 b) {
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline sup_vec3 v3_scale(sup_vec3 a, float s) {
    return v3(a.x * s, a.y * s, a.z * s);
}

static inline sup_vec3 v3_multiply(sup_vec3 a, sup_vec3 b) {
    return v3(a.x * b.x, a.y * b.y, a.z * b.z);
}

// a + b * s
static inline sup_vec3 v3_add_scaled(sup_vec3 a, sup_vec3 b, float s) {
    return v3_add(a, v3_scale(b, s));
}

static inline sup_vec3 v3_lerp(sup_vec3 a, sup_vec3 b, float t) {
    return v3_add_scaled(a, v3_sub(b, a), t);
}

static inline sup_vec3 v3_min(sup_vec3 a, sup_vec3 b) {
    return v3(min_f(a.x, b.x), min_f(a.y, b.y), min_f(a.z, b.z));
}

static inline sup_vec3 v3_max(sup_vec3 a, sup_vec3 b) {
    return v3(max_f(a.x, b.x), max_f(a.y, b.y), max_f(a.z, b.z));
}

static inline sup_vec3 v3_abs(sup_vec3 a) {
    return v3(fabsf(a.x), fabsf(a.y), fabsf(a.z));
}

static inline sup_vec3 v3_all(float a) {
    return v3(a, a, a);
}

static inline float v3_dot(sup_vec3 a, sup_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sup_vec3 v3_cross(sup_vec3 a, sup_vec3 b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float v3_length(sup_vec3 a) {
    return sqrtf(v3_dot(a, a));
}

static inline float v3_distance(sup_vec3 a, sup_vec3 b) {
    return v3_length(v3_sub(a, b));
}

static inline float v3_largest(sup_vec3 a) {
    return max_f(fabsf(a.x), max_f(fabsf(a.y), fabsf(a.z)));
}

// Safe for any finite vector, however short or long.
static inline sup_vec3 v3_normalize_or(sup_vec3 a, sup_vec3 fallback) {
    float largest = v3_largest(a);
    if (!(largest > 1e-35F))
        return fallback;
    a = v3_scale(a, 1 / largest);
    return v3_scale(a, 1 / v3_length(a));
}

static inline bool v3_is_finite(sup_vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline bool v3_equal(sup_vec3 a, sup_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Any unit vector at right angles to a unit vector.
static inline sup_vec3 v3_across(sup_vec3 a) {
    sup_vec3 across = fabsf(a.x) > 0.6F ? v3(a.y, -a.x, 0) : v3(0, a.z, -a.y);
    return v3_scale(across, 1 / v3_length(across));
}

// a.x * axes[0] + a.y * axes[1] + a.z * axes[2]
static inline sup_vec3 v3_combine(const sup_vec3 axes[3], sup_vec3 a) {
    return v3_add_scaled(v3_add_scaled(v3_scale(axes[0], a.x), axes[1], a.y), axes[2], a.z);
}

// Twice the triangle's area, along its normal.
static inline sup_vec3 triangle_normal(sup_vec3 a, sup_vec3 b, sup_vec3 c) {
    return v3_cross(v3_sub(b, a), v3_sub(c, a));
}

static inline sup_dvec3 dv3_offset(sup_dvec3 a, sup_vec3 b) {
    return (sup_dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sup_dvec3 dv3_sub(sup_dvec3 a, sup_dvec3 b) {
    return (sup_dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

// a - b, rounded only after the subtraction.
static inline sup_vec3 dv3_relative(sup_dvec3 a, sup_dvec3 b) {
    return v3((float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z));
}

static inline sup_vec3 dv3_round(sup_dvec3 a) {
    return v3((float)a.x, (float)a.y, (float)a.z);
}

// Measures a point from another origin.
static inline void dv3_shift(sup_dvec3 *point, sup_dvec3 origin) {
    *point = dv3_sub(*point, origin);
}

static inline sup_dvec3 dv3_scale(sup_dvec3 a, double s) {
    return (sup_dvec3){a.x * s, a.y * s, a.z * s};
}

static inline sup_dvec3 dv3_lerp(sup_dvec3 a, sup_dvec3 b, double t) {
    return (sup_dvec3){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
}

static inline bool matrix_is_finite(const sup_matrix *m) {
    return v3_is_finite(m->x) && v3_is_finite(m->y) && v3_is_finite(m->z) &&
           v3_is_finite(dv3_round(m->origin));
}

static inline sup_vec3 matrix_direction(const sup_matrix *m, sup_vec3 a) {
    return v3_add_scaled(v3_add_scaled(v3_scale(m->x, a.x), m->y, a.y), m->z, a.z);
}

// The half sizes of the bounds of a box after the map.
static inline sup_vec3 matrix_half_size(const sup_matrix *m, sup_vec3 half) {
    return v3_combine((sup_vec3[]){v3_abs(m->x), v3_abs(m->y), v3_abs(m->z)}, half);
}

// The lengths of its axes.
static inline sup_vec3 matrix_scales(const sup_matrix *m) {
    return v3(v3_length(m->x), v3_length(m->y), v3_length(m->z));
}

static inline sup_matrix matrix_of_axes(const sup_vec3 axes[3], sup_dvec3 origin) {
    return (sup_matrix){axes[0], axes[1], axes[2], origin};
}

static inline sup_matrix matrix_of_quat(sup_quat rotation) {
    return sup_matrix_from_transform(&(sup_transform){{0, 0, 0}, rotation, {1, 1, 1}});
}

static inline void matrix_store_axes(sup_vec3 axes[3], const sup_matrix *m) {
    axes[0] = m->x;
    axes[1] = m->y;
    axes[2] = m->z;
}

// Applies b first, then a.
static inline sup_quat quat_multiply(sup_quat a, sup_quat b) {
    return (sup_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline sup_quat quat_conjugate(sup_quat q) {
    return (sup_quat){-q.x, -q.y, -q.z, q.w};
}

static inline sup_vec3 quat_rotate(sup_quat q, sup_vec3 a) {
    sup_vec3 axis = v3(q.x, q.y, q.z);
    sup_vec3 twice = v3_scale(v3_cross(axis, a), 2);
    return v3_add(v3_add_scaled(a, twice, q.w), v3_cross(axis, twice));
}

// A quaternion of no length becomes the identity.
sup_quat sup_quat_normalize(sup_quat q);

// The short way from one to the other, as an axis times an angle.
static inline sup_vec3 quat_turn_between(sup_quat from, sup_quat to) {
    sup_quat q = quat_multiply(to, quat_conjugate(from));
    sup_vec3 axis = v3_scale(v3(q.x, q.y, q.z), q.w < 0 ? -1.0F : 1.0F);
    return v3_scale(v3_normalize_or(axis, axis),
                    (float)(2 * sup_atan2(v3_length(axis), fabsf(q.w))));
}

// The reverse of that. The series for the tangent holds to 1e-4 up to a radian.
static inline sup_quat quat_turned(sup_quat q, sup_vec3 turn) {
    float squared = v3_dot(turn, turn) / 4;
    float tangent = 1 + squared * (1.0F / 3 + squared * (2.0F / 15 + squared * (17.0F / 315)));
    sup_vec3 half = v3_scale(turn, tangent / 2);
    q = quat_multiply((sup_quat){half.x, half.y, half.z, 1}, q);
    float inverse = 1 / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (sup_quat){q.x * inverse, q.y * inverse, q.z * inverse, q.w * inverse};
}

// Turns the short way at a steady rate; both are of unit length.
sup_quat sup_quat_slerp(sup_quat a, sup_quat b, float t);

sup_transform sup_transform_lerp(const sup_transform *a, const sup_transform *b, double t);

#endif
