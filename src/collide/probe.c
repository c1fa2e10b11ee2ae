// Points, rays and convex shapes against a collider of any shape.
#include "collide/contact.h"

#include "collide/doubles.h"

// For any shape but a plane, a mesh and a heightfield.
static sup_convex convex_of(const sup_live_collider *collider, const sup_placement *at,
                            sup_dvec3 origin, sup_small_hull *room) {
    sup_collider_shape shape = collider->def.shape;
    sup_convex solid = {NULL, dv3_relative(at->center, origin), at->rotation, at->radius,
                        at->end_radius};
    if (shape == SUP_COLLIDER_CONVEX) {
        solid.hull = &collider->hull->scaled;
    } else if (shape == SUP_COLLIDER_BOX) {
        solid.hull = sup_hull_box(room, at->extent);
    } else {
        solid.rotation = (sup_quat){0, 0, 0, 1};
        solid.hull = shape == SUP_COLLIDER_SPHERE
                         ? sup_hull_point(room, v3(0, 0, 0))
                         : sup_hull_segment(room, v3_scale(at->extent, -1), at->extent);
    }
    return solid;
}

static sup_mesh_motion mesh_at(const sup_live_collider *collider, const sup_placement *at) {
    sup_mesh_motion motion = sup_collider_mesh(collider);
    motion.matrices[0] = motion.matrices[1] = at->matrix;
    return motion;
}

float sup_collider_distance(const sup_live_collider *collider, const sup_placement *at,
                            sup_dvec3 origin, sup_vec3 point, sup_vec3 *normal) {
    sup_dvec3 place = dv3_offset(origin, point);
    *normal = v3(0, 1, 0);
    if (collider->def.shape == SUP_COLLIDER_PLANE) {
        *normal = at->extent;
        return (float)plane_height(at, place);
    }
    if (!collider_is_convex(collider)) {
        sup_mesh_motion motion = mesh_at(collider, at);
        sup_mesh_spot spot;
        if (!sup_mesh_nearest(&motion, place, INFINITY, &spot))
            return INFINITY;
        *normal = spot.normal;
        return spot.distance;
    }
    sup_small_hull room;
    sup_convex solid = convex_of(collider, at, origin, &room);
    float distance = sup_convex_distance(&solid, point, normal);
    *normal = at->inside ? v3_scale(*normal, -1) : *normal;
    return at->inside ? -distance : distance;
}

bool sup_collider_cast_ray(const sup_live_collider *collider, const sup_placement *at,
                           sup_dvec3 start, sup_vec3 direction, float limit, float *t,
                           sup_vec3 *normal) {
    if (!collider_is_convex(collider)) {
        sup_mesh_motion motion = mesh_at(collider, at);
        return sup_mesh_cast_ray(&motion, start, direction, limit, t, normal);
    }
    float distance = sup_collider_distance(collider, at, start, v3(0, 0, 0), normal);
    *t = 0;
    if (distance <= 0)
        return true;
    if (collider->def.shape == SUP_COLLIDER_PLANE) {
        float approach = -v3_dot(direction, *normal);
        *t = approach > 0 ? distance / approach : 0;
        return approach > 0 && *t <= limit;
    }
    sup_small_hull room;
    sup_convex solid = convex_of(collider, at, start, &room);
    if (!at->inside)
        return sup_convex_cast_ray(&solid, v3(0, 0, 0), direction, limit, t, normal);
    // It leaves where a ray from beyond, coming the other way, enters.
    float beyond = 2.5F * placement_reach(at) / v3_length(direction), back;
    if (!sup_convex_cast_ray(&solid, v3_scale(direction, beyond), v3_scale(direction, -1), beyond,
                             &back, normal))
        return true; // it starts on the wall, but for rounding
    *t = beyond - back;
    *normal = v3_scale(*normal, -1);
    return *t <= limit;
}

bool sup_collider_touch(const sup_live_collider *collider, const sup_placement *at,
                        sup_dvec3 origin, const sup_convex *convex, float margin,
                        sup_manifold *manifold) {
    if (collider->def.shape == SUP_COLLIDER_PLANE)
        return sup_convex_touch_plane(convex, at->extent, (float)-plane_height(at, origin), margin,
                                      manifold);
    if (!collider_is_convex(collider))
        return false;
    sup_small_hull room;
    sup_convex solid = convex_of(collider, at, origin, &room);
    return sup_convex_touch(convex, &solid, margin, manifold);
}
