// Keeps the segments between particles out of a collider. Compiled once for each instruction set.
#ifndef SUP_COLLIDE_SEGMENT_KERNEL_H
#define SUP_COLLIDE_SEGMENT_KERNEL_H

#include "collide/contact_kernel.h"

// A segment touches at two points: where its distance from the solid stops falling by this slope,
// and where it starts to rise by it. They are close on a ball, and the two edges of a box's face.
#define LEVEL_SLOPE 0.03F

// How far from a to b the distance has this slope. From a convex solid the slope only ever rises
// along a line, so halving finds it.
WIDE_INLINE wide fraction_at_slope(const sup_contact *contact, wide3 a, wide3 b, float slope) {
    wide3 span = wide3_sub(b, a);
    wide t = wide_set(0.5F), stride = wide_set(0.25F),
         rise = wide_mul(wide3_length(span), wide_set(slope));
    for (int halving = 0; halving < 14; halving++) {
        surface near =
            nearest_surface(contact->shape, &contact->after, wide3_add_scaled(a, span, t));
        t = wide_sub(t, wide_with_sign(stride, wide_sub(wide3_dot(near.normal, span), rise)));
        stride = wide_mul(stride, wide_set(0.5F));
    }
    return t;
}

WIDE_INLINE wide3 travel_of(const sup_contact *contact, const sup_particles *particles,
                            const uint32_t *index, wide3 move) {
    return wide3_add_scaled(wide3_sub(move, wide4_gather(particles->expected, index).xyz),
                            wide4_gather(particles->velocity, index).xyz,
                            wide_set(contact->substep));
}

WIDE_INLINE void push_end(const sup_particles *particles, const uint32_t *index,
                          const response *answer, wide share) {
    wide4 move = wide4_gather(particles->move, index),
          expected = wide4_gather(particles->expected, index);
    wide4_scatter(
        particles->move, index,
        wide3_select(answer->touches, wide3_add_scaled(move.xyz, answer->move, share), move.xyz),
        move.w);
    wide4_scatter(particles->expected, index,
                  wide3_select(answer->touches,
                               wide3_add_scaled(expected.xyz, answer->unfelt, share), expected.xyz),
                  expected.w);
}

static void resolve_segment_lanes(const sup_contact *contact, const sup_particles *particles,
                                  sup_indices *ends, uint32_t lane, float slope) {
    const uint32_t *from = ends[0] + lane, *to = ends[1] + lane;
    wide4 move_a = wide4_gather(particles->move, from), move_b = wide4_gather(particles->move, to);
    wide3 a = wide3_add(wide4_gather(particles->position, from).xyz, move_a.xyz);
    wide3 b = wide3_add(wide4_gather(particles->position, to).xyz, move_b.xyz);
    wide both_w = wide_add(move_a.w, move_b.w), reach = reach_where(contact, both_w);
    wide least = wide_sub(
        nearest_surface(contact->shape, &contact->after, wide3_lerp(a, b, wide_set(0.5F))).distance,
        wide_mul(wide3_length(wide3_sub(b, a)), wide_set(0.5F)));
    if (!wide_any(wide_less(least, reach)))
        return;
    // A segment that is pinned inside can never get out, and must not be spun round trying.
    wide3 held = wide3_select(wide_positive(move_a.w), b, a);
    wide clearance = wide_sub(nearest_surface(contact->shape, &contact->after, held).distance,
                              wide_set(contact->thickness));
    reach = wide_select(wide_positive(wide_max(wide_min(move_a.w, move_b.w), clearance)), reach,
                        wide_set(-INFINITY));
    wide t = fraction_at_slope(contact, a, b, slope), s = wide_sub(wide_set(1), t);
    wide3 point = wide3_lerp(a, b, t);
    surface now = nearest_surface(contact->shape, &contact->after, point);
    wide3 travel = wide3_lerp(travel_of(contact, particles, from, move_a.xyz),
                              travel_of(contact, particles, to, move_b.xyz), t);
    response answer =
        respond(contact, point, travel, now, wide_less(wide_max(now.distance, least), reach));
    // Next to a pinned end, the free one would have to swing without limit.
    wide share_a = wide_mul(s, move_a.w), share_b = wide_mul(t, move_b.w);
    wide mobility =
        wide_max(wide_add_mul(wide_mul(s, share_a), t, share_b),
                 wide_add_mul(wide_set(WIDE_TINY), wide_add(share_a, share_b), wide_set(0.5F)));
    push_end(particles, from, &answer, wide_div(share_a, mobility));
    push_end(particles, to, &answer, wide_div(share_b, mobility));
    sup_impulse_tally *tally = particles->tally;
    if (!tally)
        return;
    wide3 impulse = add_to_tally(tally, lane, &answer, point, mobility);
    if (tally->taken) {
        wide3_scatter_add(tally->taken, from, wide3_scale(impulse, s));
        wide3_scatter_add(tally->taken, to, wide3_scale(impulse, t));
    }
}

// `ends` holds two rows for each of `batch_count` groups of segments that share no particle.
static void resolve_segments(const sup_contact *contact, const sup_particles *particles,
                             sup_indices *ends, uint32_t batch_count) {
    if (contact->after.inside) // a convex hollow that holds the ends holds all between them
        return;
    for (size_t b = 0; b < batch_count; b++)
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES)
            for (int side = 0; side < 2; side++)
                resolve_segment_lanes(contact, particles, ends + 2 * b, lane,
                                      side ? LEVEL_SLOPE : -LEVEL_SLOPE);
}

#endif
