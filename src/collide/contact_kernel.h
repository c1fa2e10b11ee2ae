// Keeps particles out of a collider. Compiled once for each instruction set.
#ifndef SUP_COLLIDE_CONTACT_KERNEL_H
#define SUP_COLLIDE_CONTACT_KERNEL_H

#include "collide/surface_kernel.h"
#include "core/math.h"
#include "core/wide/rows.h"

// Coulomb friction in positions: the slide is undone up to friction times the push.
WIDE_INLINE wide3 friction_move(const sup_contact *contact, wide3 slide, wide3 normal, wide push) {
    slide = wide3_add_scaled(slide, normal, wide_negate(wide3_dot(slide, normal)));
    wide share = wide_div(wide_mul(push, wide_set(contact->friction)), wide3_length(slide));
    return wide3_scale(slide, wide_negate(wide_min(share, wide_set(1))));
}

// What must be added to the push for the particle to leave at its share of the speed it came with.
WIDE_INLINE wide bounce_move(const sup_contact *contact, wide approach, wide push) {
    wide wanted = wide_mul(approach, wide_set(1 + contact->restitution));
    float slowest = contact->restitution > 0 ? SUP_MIN_BOUNCE_SPEED * contact->substep : INFINITY;
    return wide_select(wide_less(wide_set(slowest), approach),
                       wide_max(wide_sub(wanted, push), wide_zero()), wide_zero());
}

// Where a particle that slid this far to `point` first came within the thickness, the tangent
// plane there replaces `now`. From outside a convex solid, Newton's method never overshoots.
WIDE_INLINE surface first_touch(const sup_contact *contact, wide3 point, wide3 slide, surface now) {
    wide zero = wide_zero(), thickness = wide_set(contact->thickness), left = wide_set(1);
    surface met = nearest_surface(contact->shape, &contact->after, wide3_sub(point, slide));
    wide_mask was_outside = wide_less(wide_set(-1e-4F), met.distance);
    for (int iteration = 0; iteration < 3; iteration++) {
        wide approach = wide_max(wide_negate(wide3_dot(slide, met.normal)), wide_set(1e-12F));
        wide gap = wide_max(wide_sub(met.distance, thickness), zero);
        left = wide_max(wide_sub(left, wide_div(gap, approach)), zero);
        met = nearest_surface(contact->shape, &contact->after,
                              wide3_sub(point, wide3_scale(slide, left)));
    }
    wide beyond = wide_add_mul(met.distance, left, wide3_dot(slide, met.normal));
    wide_mask is_deeper = wide_less(wide_select(was_outside, beyond, now.distance), now.distance);
    return (surface){wide_select(is_deeper, beyond, now.distance),
                     wide3_select(is_deeper, met.normal, now.normal)};
}

// The distance within which something of this inverse mass may touch.
WIDE_INLINE wide reach_where(const sup_contact *contact, wide inverse_mass) {
    return wide_select(wide_positive(inverse_mass),
                       wide_set(contact->thickness + contact->sweep_reach), wide_set(-INFINITY));
}

// To add to a particle's move and to its expected move, where it touches.
typedef struct response {
    wide_mask touches;
    wide3 move, unfelt;
} response;

WIDE_INLINE response respond(const sup_contact *contact, wide3 point, wide3 travel, surface now,
                             wide_mask is_near) {
    wide zero = wide_zero(), thickness = wide_set(contact->thickness);
    wide3 arm = wide3_sub(point, wide3_set(contact->after.center));
    wide3 slide = wide3_sub(
        travel, wide3_add(wide3_set(contact->travel), wide3_cross(wide3_set(contact->turn), arm)));
    if (contact->sweep_reach > 0)
        now = first_touch(contact, point, slide, now);
    wide depth = wide_select(is_near, wide_max(wide_sub(thickness, now.distance), zero), zero);
    surface before = nearest_surface(contact->shape, &contact->before, wide3_sub(point, travel));
    wide overlap = wide_min(wide_max(wide_sub(thickness, before.distance), zero), depth);
    wide push = wide_sub(depth, overlap);
    wide easing = wide_min(wide_mul(overlap, wide_set(1 - contact->overlap_kept)),
                           wide_set(contact->max_easing));
    wide bounce = bounce_move(contact, wide_negate(wide3_dot(slide, now.normal)), push);
    wide3 friction = friction_move(contact, slide, now.normal, wide_add(push, bounce));
    return (response){wide_positive(depth),
                      wide3_add_scaled(friction, now.normal, wide_add(push, easing)),
                      wide3_scale(now.normal, wide_sub(easing, bounce))};
}

// Adds the impulse that the response is to something of this inverse mass, and returns it.
WIDE_INLINE wide3 add_to_tally(sup_impulse_tally *tally, uint32_t lane, const response *answer,
                               wide3 point, wide inverse_mass) {
    wide3 zero = wide3_zero();
    wide3 impulse =
        wide3_scale(wide3_select(answer->touches, wide3_sub(answer->move, answer->unfelt), zero),
                    wide_inverse(wide_max(inverse_mass, wide_set(WIDE_TINY))));
    float *linear = (float *)tally->linear, *moment = (float *)tally->moment;
    wide3_store(linear, lane, wide3_add(wide3_load(linear, lane), impulse));
    wide3_store(moment, lane, wide3_add(wide3_load(moment, lane), wide3_cross(point, impulse)));
    tally->any = true;
    return impulse;
}

WIDE_INLINE void resolve_lanes(const sup_contact *contact, const sup_particles *particles,
                               uint32_t first) {
    wide4 move = wide4_load(particles->move + first);
    wide3 point = wide3_add(wide4_load(particles->position + first).xyz, move.xyz);
    surface now = nearest_surface(contact->shape, &contact->after, point);
    wide_mask is_near = wide_less(now.distance, reach_where(contact, move.w));
    if (!wide_any(is_near))
        return;
    wide4 expected = wide4_load(particles->expected + first);
    wide3 travel =
        wide3_add_scaled(wide3_sub(move.xyz, expected.xyz),
                         wide4_load(particles->velocity + first).xyz, wide_set(contact->substep));
    response answer = respond(contact, point, travel, now, is_near);
    wide4_store(particles->move + first,
                wide3_select(answer.touches, wide3_add(move.xyz, answer.move), move.xyz), move.w);
    wide4_store(particles->expected + first,
                wide3_select(answer.touches, wide3_add(expected.xyz, answer.unfelt), expected.xyz),
                expected.w);
    sup_impulse_tally *tally = particles->tally;
    if (!tally)
        return;
    wide3 impulse = add_to_tally(tally, first % SUP_LANES, &answer, point, move.w);
    if (tally->taken)
        wide3_scatter_add(tally->taken + first, wide_in_order, impulse);
}

// The test that resolve_lanes() starts with, for a whole group in any order. Most fail it.
WIDE_INLINE bool may_touch(sup_collider_shape shape, const sup_contact *contact,
                           const sup_particles *particles, uint32_t group) {
    for (uint32_t first = group; first < group + 4; first += WIDE_ROW) {
        wide4 point = rows_to_lanes(rows_add(rows_of_run(particles->position + first),
                                             rows_of_run(particles->move + first)));
        wide distance = nearest_surface(shape, &contact->after, point.xyz).distance;
        if (wide_any(wide_less(distance, wide_set(contact->thickness + contact->sweep_reach))))
            return true;
    }
    return false;
}

WIDE_INLINE uint32_t next_of_shape(sup_collider_shape shape, const sup_contact *contact,
                                   const sup_particles *particles, uint32_t group) {
    while (group < particles->count && !may_touch(shape, contact, particles, group))
        group += SUP_LANES;
    return group;
}

// The first group from `group` on that may touch, or the count.
static uint32_t next_near(const sup_contact *contact, const sup_particles *particles,
                          uint32_t group) {
    if (contact->shape == SUP_COLLIDER_PLANE)
        return next_of_shape(SUP_COLLIDER_PLANE, contact, particles, group);
    if (contact->shape == SUP_COLLIDER_SPHERE)
        return next_of_shape(SUP_COLLIDER_SPHERE, contact, particles, group);
    return next_of_shape(contact->shape, contact, particles, group);
}

// Inside a box, a particle in a corner touches three walls, each with its own friction.
static void resolve_contacts(const sup_contact *contact, const sup_particles *particles) {
    int walls = contact->after.inside && contact->shape == SUP_COLLIDER_BOX ? 6 : 1;
    for (int wall = 0; wall < walls; wall++) {
        const sup_contact each = walls > 1 ? sup_contact_wall(contact, wall) : *contact;
        for (uint32_t group = 0; (group = next_near(&each, particles, group)) < particles->count;
             group += SUP_LANES)
            for (uint32_t first = group; first < group + SUP_LANES; first += WIDE_LANES)
                resolve_lanes(&each, particles, first);
    }
}

// Of the points whose w is positive.
static float deepest_inside(sup_collider_shape shape, const sup_solid *solid,
                            const sup_float4 *points, uint32_t count) {
    _Alignas(64) sup_floats depths = {0};
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        wide4 point = wide4_load(points + first);
        wide depth = wide_negate(nearest_surface(shape, solid, point.xyz).distance);
        depth = wide_select(wide_positive(point.w), depth, wide_zero());
        wide_store(depths, wide_max(depth, wide_load(depths)));
    }
    float deepest = 0;
    for (int lane = 0; lane < WIDE_LANES; lane++)
        deepest = max_f(depths[lane], deepest);
    return deepest;
}

#endif
