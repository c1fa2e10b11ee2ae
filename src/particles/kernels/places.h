// Which particles are outside a zone, and which are near a collider.
#ifndef SUP_PARTICLES_KERNELS_PLACES_H
#define SUP_PARTICLES_KERNELS_PLACES_H

#include "collide/surface_kernel.h"
#include "particles/kernels/groups.h"

// An edge that crosses the ray from the point along +u counts 1 upward and -1 downward (Sunday's
// winding number). A corner on the ray counts as below it.
WIDE_INLINE wide winding_at(const sup_zone *zone, double center_u, double center_v, wide u,
                            wide v) {
    wide winding = wide_zero(), one = wide_set(1), zero = wide_zero();
    const float *corner = zone->points + (size_t)2 * (zone->point_count - 1);
    wide au = wide_sub(wide_set((float)(corner[0] + center_u)), u);
    wide av = wide_sub(wide_set((float)(corner[1] + center_v)), v);
    wide a_above = wide_select(wide_positive(av), one, zero);
    for (corner = zone->points; corner < zone->points + (size_t)2 * zone->point_count;
         corner += 2) {
        wide bu = wide_sub(wide_set((float)(corner[0] + center_u)), u);
        wide bv = wide_sub(wide_set((float)(corner[1] + center_v)), v);
        wide b_above = wide_select(wide_positive(bv), one, zero), rise = wide_sub(b_above, a_above);
        wide side = wide_sub(wide_mul(au, bv), wide_mul(av, bu));
        winding = wide_add(winding, wide_select(wide_positive(wide_mul(side, rise)), rise, zero));
        au = bu;
        av = bv;
        a_above = b_above;
    }
    return winding;
}

WIDE_INLINE wide_mask outside_at(const sup_zone *zone, sup_dvec3 center, wide3 p) {
    if (zone->kind == SUP_ZONE_POLYGON) {
        bool starts_at_y = zone->plane == SUP_PLANE_YZ, ends_at_y = zone->plane == SUP_PLANE_XY;
        wide winding =
            winding_at(zone, starts_at_y ? center.y : center.x, ends_at_y ? center.y : center.z,
                       starts_at_y ? p.y : p.x, ends_at_y ? p.y : p.z);
        return wide_less(wide_abs(winding), wide_set(0.5F));
    }
    p = wide3_sub(p, wide3_set(dv3_round(center)));
    if (zone->kind == SUP_ZONE_SPHERE)
        return wide_less(wide_set(zone->radius * zone->radius), wide3_dot(p, p));
    p = wide3_sub((wide3){wide_abs(p.x), wide_abs(p.y), wide_abs(p.z)},
                  wide3_set(v3_scale(zone->size, 0.5F)));
    return wide_positive(wide_max(p.x, wide_max(p.y, p.z)));
}

static void pick_block_outside(const sup_block_of *block, uint32_t state, const sup_zone *zone,
                               sup_dvec3 center, sup_picks *outside) {
    EACH_GROUP_OF (at, block) {
        uint32_t lanes = lanes_taken(block, state, at);
        if (lanes)
            pick_lanes(outside, block, at,
                       lanes & wide_bits(outside_at(zone, center,
                                                    column3_at(block->swarm, SUP_PLACE, at))));
    }
}

static void pick_block_near(const sup_block_of *block, const sup_starts *starts,
                            sup_collider_shape shape, const sup_solid *solid, float margin,
                            sup_picks *near) {
    EACH_GROUP_OF (at, block) {
        uint32_t i = at - block->base;
        wide3 end = column3_at(block->swarm, SUP_PLACE, at);
        wide3 start = {wide_load(starts->place[0] + i), wide_load(starts->place[1] + i),
                       wide_load(starts->place[2] + i)};
        wide reach = wide_add(wide3_length(wide3_sub(end, start)), wide_set(margin));
        wide_mask is_near = wide_less(nearest_surface(shape, solid, end).distance, reach);
        pick_lanes(near, block, at, lanes_taken(block, SUP_ANY_STATE, at) & wide_bits(is_near));
    }
}

#endif
