#include "collide/contact.h"

#include "core/math.h"

static double height_above(const sup_placement *plane, sup_dvec3 point) {
    sup_dvec3 on = plane->center;
    sup_vec3 up = plane->extent;
    return (point.x - on.x) * up.x + (point.y - on.y) * up.y + (point.z - on.z) * up.z;
}

static void shape_capsule(const sup_placement *at, sup_solid *solid) {
    float half = v3_length(at->extent), growth = (at->end_radius - at->radius) / 2;
    solid->axes[0] = v3_normalize_or(at->extent, v3(0, 1, 0));
    if (fabsf(growth) >= 0.999F * half) { // one end's sphere holds the other's
        solid->center = v3_add_scaled(solid->center, at->extent, growth < 0 ? -1.0F : 1.0F);
        solid->radius = max_f(at->radius, at->end_radius);
        return;
    }
    solid->half.x = half;
    solid->radius = at->radius + growth;
    solid->taper = growth / half;
    solid->lean = solid->taper / sqrtf(1 - solid->taper * solid->taper);
}

sup_solid sup_solid_at(sup_collider_shape shape, const sup_placement *at, sup_dvec3 origin) {
    sup_solid solid = {.center = dv3_relative(at->center, origin)};
    switch (shape) {
    case SUP_COLLIDER_PLANE: // its nearest point, since its own may be too far away for a float
        solid.center = v3_scale(at->extent, (float)-height_above(at, origin));
        solid.axes[0] = at->extent;
        break;
    case SUP_COLLIDER_SPHERE:
        solid.radius = at->radius;
        break;
    case SUP_COLLIDER_CAPSULE:
        shape_capsule(at, &solid);
        break;
    case SUP_COLLIDER_BOX:
        solid.axes[0] = quat_rotate(at->rotation, v3(1, 0, 0));
        solid.axes[1] = quat_rotate(at->rotation, v3(0, 1, 0));
        solid.axes[2] = quat_rotate(at->rotation, v3(0, 0, 1));
        solid.half = at->extent;
        break;
    }
    return solid;
}

static bool is_turning(const sup_live_collider *collider) {
    sup_quat a = collider->before.rotation, b = collider->after.rotation;
    return a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w;
}

sup_placement sup_collider_between(const sup_live_collider *collider, double fraction) {
    const sup_placement *a = &collider->before, *b = &collider->after;
    float t = (float)fraction;
    sup_placement at = {dv3_lerp(a->center, b->center, fraction), a->rotation,
                        v3_lerp(a->extent, b->extent, t), lerp_f(a->radius, b->radius, t),
                        lerp_f(a->end_radius, b->end_radius, t)};
    if (is_turning(collider))
        at.rotation = sup_quat_slerp(a->rotation, b->rotation, t);
    // A direction that turns keeps its length on the way.
    if (collider->def.shape != SUP_COLLIDER_BOX && !v3_equal(a->extent, b->extent))
        at.extent = v3_scale(v3_normalize_or(at.extent, v3(0, 1, 0)),
                             lerp_f(v3_length(a->extent), v3_length(b->extent), t));
    return at;
}

sup_vec3 sup_collider_turn(const sup_live_collider *collider) {
    if (!is_turning(collider))
        return v3(0, 0, 0);
    return quat_turn_between(collider->before.rotation, collider->after.rotation);
}

static float reach_of(const sup_placement *at) {
    return v3_length(at->extent) + max_f(at->radius, at->end_radius);
}

// From its surface to its middle, where that is least.
static float depth_of(sup_collider_shape shape, const sup_placement *at) {
    if (shape == SUP_COLLIDER_BOX)
        return min_f(at->extent.x, min_f(at->extent.y, at->extent.z));
    return shape == SUP_COLLIDER_PLANE ? INFINITY : min_f(at->radius, at->end_radius);
}

void sup_contact_sweep(const sup_live_collider *collider, sup_dvec3 origin, double from, double to,
                       float travel, sup_contact *contact) {
    sup_placement start = sup_collider_between(collider, from),
                  end = sup_collider_between(collider, to);
    float share = (float)(to - from);
    contact->shape = collider->def.shape;
    contact->before = sup_solid_at(contact->shape, &start, origin);
    contact->after = sup_solid_at(contact->shape, &end, origin);
    contact->turn = v3_scale(sup_collider_turn(collider), share);
    sup_vec3 pivot_to_center = v3_sub(contact->after.center, dv3_relative(end.center, origin));
    contact->travel =
        v3_add(dv3_relative(end.center, start.center), v3_cross(contact->turn, pivot_to_center));
    travel += v3_length(contact->travel) + v3_length(contact->turn) * reach_of(&end);
    bool may_cross = 2 * travel > depth_of(contact->shape, &end) + contact->thickness;
    contact->sweep_reach = may_cross ? travel : 0;
}

bool sup_collider_may_reach(const sup_live_collider *collider, sup_dvec3 center, float radius) {
    const sup_placement *a = &collider->before, *b = &collider->after;
    if (collider->def.shape == SUP_COLLIDER_PLANE)
        return min_d(height_above(a, center), height_above(b, center)) < radius;
    float swept = max_f(reach_of(a), reach_of(b)) + v3_length(dv3_relative(a->center, b->center));
    return v3_length(dv3_relative(b->center, center)) < radius + swept;
}

bool sup_collider_touch(const sup_live_collider *collider, const sup_placement *at,
                        sup_dvec3 origin, const sup_convex *convex, float margin,
                        sup_manifold *manifold) {
    sup_collider_shape shape = collider->def.shape;
    if (shape == SUP_COLLIDER_PLANE)
        return sup_convex_touch_plane(convex, at->extent, (float)-height_above(at, origin), margin,
                                      manifold);
    sup_small_hull room;
    sup_convex solid = {
        NULL, dv3_relative(at->center, origin), {0, 0, 0, 1}, at->radius, at->end_radius};
    if (shape == SUP_COLLIDER_BOX) {
        solid.hull = sup_hull_box(&room, at->extent);
        solid.rotation = at->rotation;
    } else if (shape == SUP_COLLIDER_SPHERE) {
        solid.hull = sup_hull_point(&room, v3(0, 0, 0));
    } else {
        solid.hull = sup_hull_segment(&room, v3_scale(at->extent, -1), at->extent);
    }
    return sup_convex_touch(convex, &solid, margin, manifold);
}
