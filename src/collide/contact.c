#include "collide/contact.h"

#include "core/math.h"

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
    sup_solid solid = {.center = dv3_relative(at->center, origin), .inside = at->inside};
    switch (shape) {
    case SUP_COLLIDER_PLANE: // its nearest point, since its own may be too far away for a float
        solid.center = v3_scale(at->extent, (float)-plane_height(at, origin));
        solid.axes[0] = at->extent;
        break;
    case SUP_COLLIDER_SPHERE:
        solid.radius = at->radius;
        break;
    case SUP_COLLIDER_CAPSULE:
        shape_capsule(at, &solid);
        break;
    default:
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
    sup_placement at = {dv3_lerp(a->center, b->center, fraction),
                        a->rotation,
                        v3_lerp(a->extent, b->extent, t),
                        lerp_f(a->radius, b->radius, t),
                        lerp_f(a->end_radius, b->end_radius, t),
                        {v3_lerp(a->matrix.x, b->matrix.x, t), v3_lerp(a->matrix.y, b->matrix.y, t),
                         v3_lerp(a->matrix.z, b->matrix.z, t),
                         dv3_lerp(a->matrix.origin, b->matrix.origin, fraction)},
                        a->inside};
    if (is_turning(collider))
        at.rotation = sup_quat_slerp(a->rotation, b->rotation, t);
    // A direction that turns keeps its length on the way.
    if (collider->def.shape < SUP_COLLIDER_BOX && !v3_equal(a->extent, b->extent))
        at.extent = v3_scale(v3_normalize_or(at.extent, v3(0, 1, 0)),
                             lerp_f(v3_length(a->extent), v3_length(b->extent), t));
    return at;
}

sup_vec3 sup_collider_turn(const sup_live_collider *collider) {
    if (!is_turning(collider))
        return v3(0, 0, 0);
    return quat_turn_between(collider->before.rotation, collider->after.rotation);
}

// From its surface to its middle, where that is least.
static float depth_of(sup_collider_shape shape, const sup_placement *at) {
    if (at->inside)
        return INFINITY;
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
    travel += v3_length(contact->travel) + v3_length(contact->turn) * placement_reach(&end);
    bool may_cross = 2 * travel > depth_of(contact->shape, &end) + contact->thickness;
    contact->sweep_reach = may_cross ? travel : 0;
}

static sup_solid wall_of(const sup_solid *box, int wall) {
    float half[3];
    v3_store(half, box->half);
    sup_vec3 inward = v3_scale(box->axes[wall / 2], wall % 2 ? -1.0F : 1.0F);
    return (sup_solid){v3_add_scaled(box->center, inward, -half[wall / 2]), .axes = {inward}};
}

sup_contact sup_contact_wall(const sup_contact *box, int wall) {
    sup_contact plane = *box;
    plane.shape = SUP_COLLIDER_PLANE;
    plane.before = wall_of(&box->before, wall);
    plane.after = wall_of(&box->after, wall);
    plane.travel =
        v3_add(box->travel, v3_cross(box->turn, v3_sub(plane.after.center, box->after.center)));
    return plane;
}

bool sup_collider_may_reach(const sup_live_collider *collider, sup_dvec3 center, float radius) {
    const sup_placement *a = &collider->before, *b = &collider->after;
    if (collider->def.shape == SUP_COLLIDER_PLANE)
        return min_d(plane_height(a, center), plane_height(b, center)) < radius;
    if (b->inside)
        return true;
    float swept = max_f(placement_reach(a), placement_reach(b)) +
                  v3_length(dv3_relative(a->center, b->center));
    return v3_length(dv3_relative(b->center, center)) < radius + swept;
}
