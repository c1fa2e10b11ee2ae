// The steps that the queries on convex shapes share.
#ifndef SUP_COLLIDE_CONVEX_PARTS_H
#define SUP_COLLIDE_CONVEX_PARTS_H

#include "collide/convex.h"
#include "collide/doubles.h"

// A shape in a query's space, whose origin is near the shapes to spare the floats' digits.
typedef struct sup_placed {
    const sup_hull *hull;
    sup_vec3 x, y, z, position;
    float radii[2]; // at the first point, and at any other
} sup_placed;

static inline sup_placed placed_from(const sup_convex *convex, sup_vec3 origin) {
    sup_quat q = convex->rotation;
    float x2 = 2 * q.x, y2 = 2 * q.y, z2 = 2 * q.z;
    float xx = q.x * x2, yy = q.y * y2, zz = q.z * z2, xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    float wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return (sup_placed){
        convex->hull,
        {1 - yy - zz, xy + wz, xz - wy},
        {xy - wz, 1 - xx - zz, yz + wx},
        {xz + wy, yz - wx, 1 - xx - yy},
        v3_sub(convex->position, origin),
        {convex->radius, convex->hull->point_count == 2 ? convex->end_radius : convex->radius}};
}

static inline sup_vec3 placed_direction(const sup_placed *s, sup_vec3 local) {
    return v3_add_scaled(v3_add_scaled(v3_scale(s->x, local.x), s->y, local.y), s->z, local.z);
}

static inline sup_vec3 placed_point(const sup_placed *s, sup_vec3 local) {
    return v3_add(placed_direction(s, local), s->position);
}

static inline sup_vec3 placed_local(const sup_placed *s, sup_vec3 direction) {
    return v3(v3_dot(s->x, direction), v3_dot(s->y, direction), v3_dot(s->z, direction));
}

// Bounds every coordinate that goes into one of the core's points.
static inline float placed_scale(const sup_placed *s) {
    return v3_largest(s->position) + v3_largest(s->hull->center) + s->hull->reach;
}

// The axis along which two grown shapes are farthest apart, or overlap least.
typedef struct sup_separation {
    sup_vec3 normal; // from b toward a
    float gap;
    sup_vec3 on_a;
} sup_separation;

// Both return false as soon as the gap is known to pass `margin`.
bool sup_separate(const sup_placed *a, const sup_placed *b, float margin, sup_separation *result);

// For a box and a box or a triangle, in either order. It sets no point, and when the cores are
// apart its gap may fall short of their distance. The normal may be that of a face whose gap is
// less by up to `slack`.
bool sup_separate_box(const sup_placed *a, const sup_placed *b, float margin, float slack,
                      sup_separation *result);

#endif
