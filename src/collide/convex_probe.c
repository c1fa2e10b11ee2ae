// Points and rays against a convex shape, in the shape's own space.
#include "collide/convex_parts.h"

#include <float.h>

enum { MAX_RAY_STEPS = 48 };

// Two balls and the cone that touches both, unless one ball holds the other.
static float distance_to_capsule(const sup_convex *convex, sup_vec3 point, sup_vec3 *normal) {
    const sup_hull *hull = convex->hull;
    float radius = convex->radius, growth = hull->point_count > 1 ? convex->end_radius - radius : 0;
    sup_vec3 axis = v3_sub(hull->points[hull->point_count - 1], hull->points[0]);
    sup_vec3 arm = v3_sub(point, hull->points[0]);
    float length = v3_length(axis);
    if (length <= fabsf(growth)) {
        arm = growth > 0 ? v3_sub(arm, axis) : arm;
        *normal = v3_normalize_or(arm, v3(0, 1, 0));
        return v3_length(arm) - (radius + max_f(growth, 0));
    }
    sup_vec3 unit = v3_scale(axis, 1 / length), from_end = v3_sub(arm, axis);
    float sine = growth / length, cosine = sqrtf((1 - sine) * (1 + sine));
    float along = v3_dot(arm, unit), to_start = v3_length(arm), to_end = v3_length(from_end);
    if (along < -sine * to_start) {
        *normal = v3_normalize_or(arm, v3_scale(unit, -1));
        return to_start - radius;
    }
    if (v3_dot(from_end, unit) > -sine * to_end) {
        *normal = v3_normalize_or(from_end, unit);
        return to_end - convex->end_radius;
    }
    sup_vec3 aside = v3_cross(v3_cross(unit, arm), unit);
    float apart = v3_length(aside);
    aside = apart > FLT_EPSILON * to_start ? v3_scale(aside, 1 / apart)
                                           : dv3_round(d3_perpendicular(d3(unit)));
    *normal = v3_add_scaled(v3_scale(aside, cosine), unit, -sine);
    return apart * cosine - along * sine - radius;
}

static bool is_over_face(const sup_hull *hull, uint32_t face, sup_vec3 point) {
    uint32_t end = hull->first_corner[face + 1];
    for (uint32_t c = hull->first_corner[face], last = end - 1; c < end; last = c++)
        if (v3_dot(triangle_normal(hull->points[hull->corners[last]],
                                   hull->points[hull->corners[c]], point),
                   xyz(hull->planes[face])) < 0)
            return false;
    return true;
}

static float distance_to_core(const sup_hull *hull, sup_vec3 point, sup_vec3 *normal) {
    uint32_t face = 0;
    float highest = -INFINITY;
    for (uint32_t f = 0; f < hull->face_count; f++) {
        float height = v3_dot(xyz(hull->planes[f]), point) - hull->planes[f].w;
        face = height > highest ? f : face;
        highest = max_f(height, highest);
    }
    *normal = xyz(hull->planes[face]);
    if ((highest <= 0 && hull->face_count > 2) || is_over_face(hull, face, point))
        return highest;
    sup_small_hull room;
    sup_placed core = {.hull = hull, .x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}}, probe = core;
    sup_separation apart;
    probe.hull = sup_hull_point(&room, point);
    if (!sup_separate(&probe, &core, INFINITY, &apart))
        return highest;
    *normal = apart.normal;
    return apart.gap;
}

static float local_distance(const sup_convex *convex, sup_vec3 point, sup_vec3 *normal) {
    return convex->hull->face_count ? distance_to_core(convex->hull, point, normal) - convex->radius
                                    : distance_to_capsule(convex, point, normal);
}

float sup_convex_distance(const sup_convex *convex, sup_vec3 point, sup_vec3 *normal) {
    sup_vec3 local = quat_rotate(quat_conjugate(convex->rotation), v3_sub(point, convex->position));
    float distance = local_distance(convex, local, normal);
    *normal = quat_rotate(convex->rotation, *normal);
    return distance;
}

// Newton's method on the distance. That is convex along the ray, so no step passes the surface.
bool sup_convex_cast_ray(const sup_convex *convex, sup_vec3 origin, sup_vec3 direction, float limit,
                         float *t, sup_vec3 *normal) {
    const sup_hull *hull = convex->hull;
    sup_quat back = quat_conjugate(convex->rotation);
    sup_vec3 point = quat_rotate(back, v3_sub(origin, convex->position));
    sup_vec3 heading = quat_rotate(back, direction), facing = v3(0, 1, 0);
    float radius = max_f(convex->radius, convex->end_radius), travelled = 0;
    float scale = v3_largest(hull->center) + hull->reach + radius, stride = 0;
    for (int step = 0; step < MAX_RAY_STEPS; step++) {
        sup_vec3 outward;
        float distance = local_distance(convex, point, &outward);
        float close = 4 * FLT_EPSILON * (scale + stride); // rounding may carry it through a polygon
        // On a sharp shape the last step's normal tells which side was met.
        if (distance > close || radius > 0 || !step)
            facing = outward;
        if (distance <= close) {
            *t = travelled;
            *normal = quat_rotate(convex->rotation, facing);
            return true;
        }
        float closing = -v3_dot(outward, heading);
        if (!(closing > 0))
            return false;
        travelled += distance / closing;
        if (!(travelled <= limit))
            return false;
        point = v3_add_scaled(point, heading, distance / closing);
        stride = v3_length(heading) * (distance / closing);
    }
    return false;
}
