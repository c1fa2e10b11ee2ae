// Finds what a ray meets first, as things are drawn at the clock's time.
#ifndef SUPPLE_RAY_H
#define SUPPLE_RAY_H

#include "soft_body.h"

typedef struct sup_ray_def {
    uint32_t size;
    bool hit_bodies;
    bool hit_colliders;
    uint32_t layers; // a bit for each layer that it can hit
    sup_dvec3 origin;
    sup_vec3 direction; // any length but 0
    float max_distance; // m
} sup_ray_def;

// Straight down from the origin, at bodies of any layer.
static inline sup_ray_def sup_ray_def_default(void) {
    sup_ray_def def;
    sup_def_init(SUP_DEF_RAY, &def, sizeof def);
    return def;
}

// On a miss all is 0 but `size`.
typedef struct sup_ray_hit {
    uint32_t size;
    bool found;
    sup_soft_body body; // one of these two
    sup_collider collider;
    sup_dvec3 point;
    sup_vec3 normal; // of unit length; on a body, that of the side that the ray came from
    float distance;  // m
    // The nearest corner of the triangle or segment that it hit, or the clone, numbered as by
    // sup_soft_body_read().
    uint32_t vertex;
    uint32_t layer;
} sup_ray_hit;

// It hits triangles from either side, lines within their `thickness`, and the proxy of a body that
// has one. If it starts in a collider that is not a mesh or a heightfield, it hits that at once.
// A body costs next to nothing unless the ray comes near its bounds, and then about as much as
// reading it.
// Set `hit->size` to sizeof(*hit) first. Allocates nothing.
SUP_API sup_status sup_world_cast_ray(sup_world *world, const sup_ray_def *ray, sup_ray_hit *hit,
                                      sup_error *error);

#endif
