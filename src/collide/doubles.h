// Vectors in double precision, for geometry whose differences cancel.
#ifndef SUP_COLLIDE_DOUBLES_H
#define SUP_COLLIDE_DOUBLES_H

#include "core/math.h"

static inline sup_dvec3 d3(sup_vec3 a) {
    return (sup_dvec3){a.x, a.y, a.z};
}

// a + b * s
static inline sup_dvec3 d3_add_scaled(sup_dvec3 a, sup_dvec3 b, double s) {
    return (sup_dvec3){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

static inline double d3_dot(sup_dvec3 a, sup_dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sup_dvec3 d3_cross(sup_dvec3 a, sup_dvec3 b) {
    return (sup_dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double d3_length(sup_dvec3 a) {
    return sqrt(d3_dot(a, a));
}

// A vector of no length points up.
static inline sup_dvec3 d3_unit(sup_dvec3 a) {
    double length = d3_length(a);
    return length > 0 ? dv3_scale(a, 1 / length) : (sup_dvec3){0, 1, 0};
}

// Twice the triangle's area, along its normal.
static inline sup_dvec3 d3_area(sup_dvec3 a, sup_dvec3 b, sup_dvec3 c) {
    return d3_cross(dv3_sub(b, a), dv3_sub(c, a));
}

// Of unit length.
static inline sup_dvec3 d3_perpendicular(sup_dvec3 a) {
    return d3_unit(fabs(a.x) > fabs(a.z) ? (sup_dvec3){-a.y, a.x, 0} : (sup_dvec3){0, a.z, -a.y});
}

#endif
