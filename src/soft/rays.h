// Casts a ray at a body as it is drawn.
#ifndef SUP_SOFT_RAYS_H
#define SUP_SOFT_RAYS_H

#include "soft/body.h"

typedef struct sup_cast {
    sup_dvec3 origin;
    sup_dvec3 direction; // of unit length
    double distance;     // to the nearest hit so far, or as far as it goes
    sup_vec3 normal;
    uint32_t vertex;
} sup_cast;

// True if it has found a nearer hit, and noted it.
bool sup_body_cast_ray(sup_live_body *body, const sup_surroundings *world, sup_cast *cast);

static inline sup_dvec3 cast_point(const sup_cast *cast, double distance) {
    sup_dvec3 o = cast->origin, d = cast->direction;
    return (sup_dvec3){o.x + d.x * distance, o.y + d.y * distance, o.z + d.z * distance};
}

// The distance along it to where it is nearest to a point; negative if that is behind.
static inline double cast_along(const sup_cast *cast, sup_dvec3 point) {
    sup_dvec3 to = dv3_sub(point, cast->origin), d = cast->direction;
    return to.x * d.x + to.y * d.y + to.z * d.z;
}

#endif
