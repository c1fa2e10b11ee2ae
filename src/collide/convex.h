// Contacts, distances and rays for convex shapes. Nothing here allocates.
#ifndef SUP_COLLIDE_CONVEX_H
#define SUP_COLLIDE_CONVEX_H

#include "collide/hull.h"
#include "core/math.h"

// A hull, the core, grown by a radius.
typedef struct sup_convex {
    const sup_hull *hull;
    sup_vec3 position;
    sup_quat rotation; // of unit length
    float radius;
    float end_radius; // at a segment's second point; equals `radius` for any other hull
} sup_convex;

typedef struct sup_manifold {
    sup_vec3 normal; // unit, from b toward a
    uint32_t count;
    // On the grown surfaces, the deepest first. dot(on_a - on_b, normal) is the gap, which is
    // negative in overlap.
    sup_vec3 on_a[4], on_b[4];
} sup_manifold;

static inline float manifold_gap(const sup_manifold *manifold, uint32_t point) {
    return v3_dot(v3_sub(manifold->on_a[point], manifold->on_b[point]), manifold->normal);
}

// False if they are further apart than `margin`; otherwise gives points whose gaps are up to that.
// A face's normal, b's before a's, is preferred to an axis that is better by under a thousandth of
// the smaller core's reach and under half a millimetre, so that resting contacts do not flicker.
bool sup_convex_touch(const sup_convex *a, const sup_convex *b, float margin,
                      sup_manifold *manifold);

// The plane is b, and is solid where dot(normal, p) < offset. Its normal is of unit length.
bool sup_convex_touch_plane(const sup_convex *a, sup_vec3 normal, float offset, float margin,
                            sup_manifold *manifold);

// The part of a's foremost face that is over a triangle, along the triangle's unit normal.
bool sup_convex_touch_face(const sup_convex *a, const sup_vec3 corners[3], sup_vec3 normal,
                           float margin, sup_manifold *manifold);

// Picks up to four of 1 to 64 points of contact that span most of them, the first about as deep as
// any. `size` is the shape's reach.
uint32_t sup_choose_points(sup_vec3 normal, const sup_vec3 *points, const float *gaps,
                           uint32_t count, float size, uint32_t chosen[4]);

// They hold it, and are tight for a box.
void sup_convex_bounds(const sup_convex *convex, sup_vec3 *low, sup_vec3 *high);

// Negative inside. `normal` is the outward one at the nearest point of the surface.
float sup_convex_distance(const sup_convex *convex, sup_vec3 point, sup_vec3 *normal);

// Finds the least t from 0 to `limit` at which origin + t * direction is in the shape. A ray that
// starts inside hits at 0, with the normal of the nearest surface.
bool sup_convex_cast_ray(const sup_convex *convex, sup_vec3 origin, sup_vec3 direction, float limit,
                         float *t, sup_vec3 *normal);

#endif
