// Where a point is nearest to a triangle, or an edge to an edge, and whether they touch.
#ifndef SUP_SOFT_KERNELS_PAIRS_H
#define SUP_SOFT_KERNELS_PAIRS_H

#include "core/wide/wide.h"
#include "soft/kernels/kernels.h"

typedef struct nearest {
    wide weights[4];
    wide3 between;      // from the second to the first
    wide3 across;       // the unit normal of the face, or of both edges
    wide_mask is_inner; // `between` runs along that
} nearest;

WIDE_INLINE wide3 weighted(const wide weights[4], const wide3 x[4]) {
    // The weights add up to 0, and differences keep more digits.
    wide3 sum = wide3_scale(wide3_sub(x[1], x[0]), weights[1]);
    sum = wide3_add_scaled(sum, wide3_sub(x[2], x[0]), weights[2]);
    return wide3_add_scaled(sum, wide3_sub(x[3], x[0]), weights[3]);
}

// How far along `edge` the point nearest to `p` is, and the square of its distance.
WIDE_INLINE wide along_edge(wide3 p, wide3 edge, wide *squared) {
    wide t = wide_saturate(wide_div(wide3_dot(p, edge), wide3_squared(edge)));
    *squared = wide3_squared(wide3_sub(p, wide3_scale(edge, t)));
    return t;
}

WIDE_INLINE nearest point_to_face(const wide3 x[4]) {
    wide zero = wide_zero(), one = wide_set(1);
    wide3 p = wide3_sub(x[0], x[1]), e1 = wide3_sub(x[2], x[1]), e2 = wide3_sub(x[3], x[1]);
    wide3 normal = wide3_cross(e1, e2), lever = wide3_cross(normal, p);
    wide squared = wide3_squared(normal), inverse = wide_inverse(squared);
    wide u = wide_mul(wide3_dot(lever, e2), inverse),
         v = wide_mul(wide3_dot(lever, e1), wide_negate(inverse));
    wide_mask is_inner = wide_positive(wide_min(wide_min(u, v), wide_sub(one, wide_add(u, v))));
    wide to1, to2, to3;
    wide t1 = along_edge(p, e1, &to1), t2 = along_edge(p, e2, &to2);
    wide t3 = along_edge(wide3_sub(p, e1), wide3_sub(e2, e1), &to3);
    wide_mask is_second = wide_less(to2, to1), is_third = wide_less(to3, wide_min(to1, to2));
    u = wide_select(is_inner, u,
                    wide_select(is_third, wide_sub(one, t3), wide_select(is_second, zero, t1)));
    v = wide_select(is_inner, v, wide_select(is_third, t3, wide_select(is_second, t2, zero)));
    return (nearest){{one, wide_sub(wide_add(u, v), one), wide_negate(u), wide_negate(v)},
                     wide3_sub(p, wide3_add_scaled(wide3_scale(e1, u), e2, v)),
                     wide3_scale(normal, wide_sqrt(inverse)),
                     is_inner};
}

WIDE_INLINE nearest edge_to_edge(const wide3 x[4]) {
    wide one = wide_set(1);
    wide3 d1 = wide3_sub(x[1], x[0]), d2 = wide3_sub(x[3], x[2]), r = wide3_sub(x[0], x[2]);
    wide3 normal = wide3_cross(d1, d2);
    wide a = wide3_squared(d1), b = wide3_dot(d1, d2), c = wide3_dot(d1, r);
    wide e = wide3_squared(d2), f = wide3_dot(d2, r), squared = wide3_squared(normal);
    wide inverse = wide_inverse(squared);
    wide s = wide_saturate(wide_mul(wide_sub(wide_mul(b, f), wide_mul(c, e)), inverse));
    wide t = wide_saturate(wide_div(wide_add_mul(f, b, s), e));
    wide inner = wide_min(wide_min(s, wide_sub(one, s)), wide_min(t, wide_sub(one, t)));
    s = wide_saturate(wide_div(wide_sub(wide_mul(b, t), c), a));
    inner =
        wide_min(inner, wide_add_mul(squared, wide_mul(a, e), wide_set(-1e-4F))); // not parallel
    return (nearest){{wide_sub(one, s), s, wide_sub(t, one), wide_negate(t)},
                     wide3_sub(wide3_add_scaled(r, d1, s), wide3_scale(d2, t)),
                     wide3_scale(normal, wide_sqrt(inverse)),
                     wide_positive(inner)};
}

WIDE_INLINE void store_weights(const nearest *near, uint32_t lane, sup_nearness *found) {
    for (int k = 0; k < 4; k++)
        wide_store(found->weights[k] + lane, near->weights[k]);
}

WIDE_INLINE wide gap_at_rest(const sup_pairs *pairs, uint32_t lane, const sup_sieve *sieve,
                             const nearest *near) {
    wide3 between = wide3_zero();
    for (int k = 0; k < 4; k++) {
        uint32_t vertices[WIDE_LANES]; // an idle lane names slot 0
        for (uint32_t i = 0; i < WIDE_LANES; i++)
            vertices[i] = max_u(pairs->slots[k][lane + i], sieve->first_slot) - sieve->first_slot;
        between =
            wide3_add_scaled(between, wide4_gather(sieve->rest, vertices).xyz, near->weights[k]);
    }
    wide gap = wide_load(pairs->gap + lane);
    return wide_min(wide_max(wide_mul(wide_set(SUP_REST_SHARE), wide3_length(between)),
                             wide_div(gap, wide_set(1000))),
                    gap);
}

// Returns those that may come within their gap along their paths.
WIDE_INLINE uint32_t sieve_lanes(bool is_face, const sup_pairs *pairs, uint32_t lane,
                                 const sup_sieve *sieve, sup_prospects *found) {
    const sup_float4 *start = sieve->start, *path = sieve->path;
    wide3 x[4];
    wide toward[4], stray[4];
    for (int k = 0; k < 4; k++)
        x[k] = wide4_gather(start, pairs->slots[k] + lane).xyz;
    nearest near = is_face ? point_to_face(x) : edge_to_edge(x);
    wide distance = wide3_length(near.between);
    wide3 normal = wide3_scale(near.between, wide_inverse(distance));
    for (int k = 0; k < 4; k++) {
        wide4 way = wide4_gather(path, pairs->slots[k] + lane);
        toward[k] = wide3_dot(way.xyz, normal);
        stray[k] = way.w;
    }
    wide first = wide_sub(toward[0], stray[0]);
    wide second = wide_max(wide_add(toward[2], stray[2]), wide_add(toward[3], stray[3]));
    if (is_face)
        second = wide_max(second, wide_add(toward[1], stray[1]));
    else
        first = wide_min(first, wide_sub(toward[1], stray[1]));
    wide closest = wide_add(distance, wide_min(wide_sub(first, second), wide_zero()));
    wide gap = wide_load(pairs->gap + lane);
    if (!wide_any(wide_less(closest, gap)))
        return 0;
    gap = sieve->rest ? gap_at_rest(pairs, lane, sieve, &near) : gap;
    wide_store(found->gap + lane, gap);
    wide_store(found->clearance + lane, wide_sub(distance, gap));
    wide_store(found->closing + lane, wide_sub(distance, closest));
    return wide_bits(wide_less(closest, gap)) << lane;
}

static uint32_t sieve_pairs(const sup_pairs *pairs, const sup_sieve *sieve, sup_prospects *found) {
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < pairs->count; lane += WIDE_LANES)
        bits |= pairs->kind == SUP_POINT_FACE ? sieve_lanes(true, pairs, lane, sieve, found)
                                              : sieve_lanes(false, pairs, lane, sieve, found);
    return bits & ((1U << pairs->count) - 1);
}

// Six times that of the four points. It changes sign when they pass through one plane.
WIDE_INLINE wide volume_of(bool is_face, const wide3 x[4]) {
    wide3 normal = is_face ? wide3_cross(wide3_sub(x[2], x[1]), wide3_sub(x[3], x[1]))
                           : wide3_cross(wide3_sub(x[1], x[0]), wide3_sub(x[3], x[2]));
    return wide3_dot(wide3_sub(x[0], x[2]), normal);
}

WIDE_INLINE wide3 unit_or(wide3 a, wide3 fallback) {
    wide length = wide3_length(a);
    return wide3_select(wide_less(length, wide_set(1e-9F)), fallback,
                        wide3_scale(a, wide_inverse(length)));
}

typedef struct encounter {
    wide3 from[4], ways[4];
    wide gap, side; // the second is the volume at the start
    nearest near;
    wide3 normal;
    wide apart; // less than 0 for those that have passed each other
} encounter;

// Those that went through one plane in the substep are looked at there. If they met, they belong
// on the side that they came from.
WIDE_INLINE void look_at_passing(const sup_pairs *pairs, bool is_face, wide volume, encounter *a) {
    wide3 x[4], closing = weighted(a->near.weights, a->ways);
    wide travel = wide3_length(closing), zero = wide_zero();
    wide flip = wide_mul(wide_with_sign(wide_set(1), a->side), volume);
    wide_mask may_have =
        wide_less(wide_max(flip, wide_sub(wide3_length(a->near.between),
                                          wide_add_mul(a->gap, travel, wide_set(1.5F)))),
                  zero);
    if (!wide_any(may_have))
        return;
    wide time = wide_div(wide_abs(a->side),
                         wide_add(wide_abs(wide_sub(a->side, volume)), wide_set(WIDE_TINY)));
    for (int k = 0; k < 4; k++)
        x[k] = wide3_add_scaled(a->from[k], a->ways[k], wide_min(time, wide_set(1)));
    nearest then = is_face ? point_to_face(x) : edge_to_edge(x);
    wide outer_room = pairs->kind == SUP_EDGE_EDGE ? zero : a->gap;
    wide3 across = wide3_scale(then.across, wide_with_sign(wide_set(1), a->side));
    wide3 earlier = weighted(then.weights, a->from);
    // Edges that only turned through being parallel have changed their normal, and not their side.
    wide before = wide3_dot(earlier, across),
         after = wide_add(before, wide3_dot(weighted(then.weights, a->ways), across));
    wide inner_room = wide_select(wide_less(wide_max(wide_negate(before), after), zero),
                                  wide_mul(travel, wide_set(0.5F)), zero);
    wide room = wide_select(then.is_inner, inner_room, outer_room);
    wide_mask met = wide_less(wide_select(may_have, wide3_length(then.between), room), room);
    wide3 normal = wide3_select(then.is_inner, across, unit_or(earlier, across));
    for (int k = 0; k < 4; k++)
        a->near.weights[k] = wide_select(met, then.weights[k], a->near.weights[k]);
    a->normal = wide3_select(met, normal, a->normal);
    a->apart = wide_select(met, wide_negate(a->gap), a->apart);
}

WIDE_INLINE uint32_t touch_lanes(bool is_face, const sup_pairs *pairs, uint32_t lane,
                                 const sup_float4 *start, const sup_float4 *travel, float margin,
                                 sup_nearness *found) {
    encounter a;
    wide3 x[4];
    for (int k = 0; k < 4; k++) {
        a.from[k] = wide4_gather(start, pairs->slots[k] + lane).xyz;
        a.ways[k] = wide4_gather(travel, pairs->slots[k] + lane).xyz;
        x[k] = wide3_add(a.from[k], a.ways[k]);
    }
    a.gap = wide_load(pairs->gap + lane);
    a.side = volume_of(is_face, a.from);
    a.near = is_face ? point_to_face(x) : edge_to_edge(x);
    wide volume = volume_of(is_face, x), length = wide3_length(a.near.between);
    wide3 across = wide3_scale(a.near.across, wide_with_sign(wide_set(1), volume));
    a.normal =
        wide3_select(a.near.is_inner, across, wide3_scale(a.near.between, wide_inverse(length)));
    // A row that stays for some substeps at a corner or an edge would trip what slides past it.
    wide reach = wide_mul(
        a.gap, wide_select(a.near.is_inner, wide_set(margin),
                           wide_set(pairs->kind == SUP_EDGE_EDGE ? 0 : min_f(margin, 1.02F))));
    a.apart = wide_sub(length, reach);
    look_at_passing(pairs, is_face, volume, &a);
    if (pairs->facing != 0) { // a solid's face only ever pushes out, and not from deep within
        wide3 outward = wide3_scale(a.near.across, wide_set(pairs->facing));
        wide_mask is_behind = wide_less(wide3_dot(a.normal, outward), wide_zero());
        wide shallow = wide_select(a.near.is_inner, wide_sub(length, a.gap), a.gap);
        a.apart = wide_select(is_behind, shallow, a.apart);
        a.normal = wide3_select(is_behind, outward, a.normal);
    }
    uint32_t bits = wide_bits(wide_less(a.apart, wide_zero()));
    if (bits) {
        store_weights(&a.near, lane, found);
        wide3_store(*found->normal, lane, a.normal);
        wide_store(found->distance + lane, wide3_dot(a.normal, weighted(a.near.weights, x)));
        wide_store(found->before + lane, wide3_dot(a.normal, weighted(a.near.weights, a.from)));
    }
    return bits << lane;
}

// Returns those that end the substep within `margin` times their gap, or through each other.
static uint32_t touch_pairs(const sup_pairs *pairs, const sup_float4 *start,
                            const sup_float4 *travel, float margin, sup_nearness *found) {
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < pairs->count; lane += WIDE_LANES)
        bits |= pairs->kind == SUP_POINT_FACE
                    ? touch_lanes(true, pairs, lane, start, travel, margin, found)
                    : touch_lanes(false, pairs, lane, start, travel, margin, found);
    return bits & ((1U << pairs->count) - 1);
}

// Five rows of slots: an edge, then a triangle. Returns the edges that pass through their
// triangles, with how far along they do as the first weight, and the triangle's as the others.
static uint32_t cross_pairs(sup_indices *slots, const sup_float4 *points, sup_nearness *found) {
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
        wide3 from = wide4_gather(points, slots[0] + lane).xyz,
              a = wide4_gather(points, slots[2] + lane).xyz;
        wide3 edge = wide3_sub(wide4_gather(points, slots[1] + lane).xyz, from),
              p = wide3_sub(from, a);
        wide3 e1 = wide3_sub(wide4_gather(points, slots[3] + lane).xyz, a);
        wide3 e2 = wide3_sub(wide4_gather(points, slots[4] + lane).xyz, a);
        wide3 normal = wide3_cross(e1, e2), lever = wide3_cross(p, edge);
        wide rise = wide3_dot(edge, normal), one = wide_set(1);
        wide slant =
            wide_add_mul(wide_mul(rise, rise), wide_mul(wide3_squared(edge), wide3_squared(normal)),
                         wide_set(-1e-8F));
        wide inverse = wide_inverse(wide_select(wide_positive(slant), wide_negate(rise), one));
        wide t = wide_mul(wide3_dot(p, normal), inverse),
             u = wide_mul(wide3_dot(e2, lever), inverse);
        wide v = wide_mul(wide3_dot(e1, lever), wide_negate(inverse)),
             rest = wide_sub(one, wide_add(u, v));
        wide inner = wide_min(wide_min(wide_min(t, wide_sub(one, t)), slant),
                              wide_min(rest, wide_min(u, v)));
        bits |= wide_bits(wide_positive(inner)) << lane;
        store_weights(&(nearest){.weights = {t, rest, u, v}}, lane, found);
    }
    return bits;
}

#endif
