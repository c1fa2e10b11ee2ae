// The nearest surface of a collider with a formula. Compiled once for each instruction set.
#ifndef SUP_COLLIDE_SURFACE_KERNEL_H
#define SUP_COLLIDE_SURFACE_KERNEL_H

#include "collide/contact.h"
#include "core/wide/wide.h"

typedef struct surface {
    wide distance; // negative inside
    wide3 normal;
} surface;

WIDE_INLINE surface ball_surface(wide3 from_center, wide radius) {
    // The very centre has no direction, and leaves upward.
    from_center.y = wide_add(from_center.y, wide_set(1e-12F));
    wide length = wide3_length(from_center);
    return (surface){wide_sub(length, radius), wide3_scale(from_center, wide_inverse(length))};
}

WIDE_INLINE surface capsule_surface(const sup_solid *solid, wide3 p) {
    wide3 axis = wide3_set(solid->axes[0]);
    wide along = wide3_dot(p, axis);
    wide across = wide3_length(wide3_add_scaled(p, axis, wide_negate(along)));
    along = wide_clamp(wide_add_mul(along, across, wide_set(solid->lean)), wide_set(solid->half.x));
    return ball_surface(wide3_add_scaled(p, axis, wide_negate(along)),
                        wide_add_mul(wide_set(solid->radius), along, wide_set(solid->taper)));
}

WIDE_INLINE surface box_surface(const sup_solid *solid, wide3 p) {
    wide zero = wide_zero(), one = wide_set(1);
    wide3 local = {wide3_dot(p, wide3_set(solid->axes[0])), wide3_dot(p, wide3_set(solid->axes[1])),
                   wide3_dot(p, wide3_set(solid->axes[2]))};
    wide3 past = wide3_sub((wide3){wide_abs(local.x), wide_abs(local.y), wide_abs(local.z)},
                           wide3_set(solid->half));
    wide3 out = {wide_max(past.x, zero), wide_max(past.y, zero), wide_max(past.z, zero)};
    wide out_length = wide3_length(out), nearest = wide_max(past.y, wide_max(past.x, past.z));
    wide3 face =
        wide3_select(wide_less(past.x, past.z), (wide3){zero, zero, one}, (wide3){one, zero, zero});
    face = wide3_select(wide_less(past.y, nearest), face, (wide3){zero, one, zero});
    wide_mask outside = wide_less(wide_set(1e-12F), nearest);
    wide3 normal = wide3_select(outside, wide3_scale(out, wide_inverse(out_length)), face);
    normal = (wide3){wide_with_sign(normal.x, local.x), wide_with_sign(normal.y, local.y),
                     wide_with_sign(normal.z, local.z)};
    return (surface){wide_select(outside, out_length, nearest), wide3_combine(solid->axes, normal)};
}

WIDE_INLINE surface nearest_surface(sup_collider_shape shape, const sup_solid *solid, wide3 point) {
    wide3 p = wide3_sub(point, wide3_set(solid->center));
    if (shape == SUP_COLLIDER_PLANE)
        return (surface){wide3_dot(p, wide3_set(solid->axes[0])), wide3_set(solid->axes[0])};
    surface outer = shape == SUP_COLLIDER_SPHERE    ? ball_surface(p, wide_set(solid->radius))
                    : shape == SUP_COLLIDER_CAPSULE ? capsule_surface(solid, p)
                                                    : box_surface(solid, p);
    if (solid->inside)
        return (surface){wide_negate(outer.distance), wide3_negate(outer.normal)};
    return outer;
}

#endif
