// What tells the parts that may touch from the rest, a node of sixteen at a time.
#ifndef SUP_SOFT_KERNELS_BOXES_H
#define SUP_SOFT_KERNELS_BOXES_H

#include "core/wide/wide.h"
#include "soft/kernels/kernels.h"

WIDE_INLINE wide3 wide3_min(wide3 a, wide3 b) {
    return (wide3){wide_min(a.x, b.x), wide_min(a.y, b.y), wide_min(a.z, b.z)};
}

WIDE_INLINE wide3 wide3_max(wide3 a, wide3 b) {
    return (wide3){wide_max(a.x, b.x), wide_max(a.y, b.y), wide_max(a.z, b.z)};
}

// Each point goes from its start along its path, whose w is how far it may stray.
static void bound(const sup_batches *batches, uint32_t corners_each, const sup_float4 *start,
                  const sup_float4 *path, float pad, sup_boxes *boxes) {
    for (size_t b = 0; b < batches->count; b++) {
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            wide3 low = wide3_set(v3_all(INFINITY)), high = wide3_set(v3_all(-INFINITY));
            for (uint32_t k = 0; k < corners_each; k++) {
                const uint32_t *index = batches->corners[b * corners_each + k] + lane;
                wide3 from = wide4_gather(start, index).xyz;
                wide4 way = wide4_gather(path, index);
                wide3 to = wide3_add(from, way.xyz);
                wide stray = wide_add(way.w, wide_set(pad));
                low = wide3_min(low, wide3_sub(wide3_min(from, to), (wide3){stray, stray, stray}));
                high =
                    wide3_max(high, wide3_add(wide3_max(from, to), (wide3){stray, stray, stray}));
            }
            wide3_store(*boxes[b].low, lane, low);
            wide3_store(*boxes[b].high, lane, high);
        }
    }
}

// A bit for each lane that overlaps the box.
WIDE_INLINE uint32_t overlap_lanes(const sup_boxes *boxes, sup_vec3 low, sup_vec3 high) {
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
        wide3 apart = wide3_max(wide3_sub(wide3_load(*boxes->low, lane), wide3_set(high)),
                                wide3_sub(wide3_set(low), wide3_load(*boxes->high, lane)));
        bits |= wide_bits(wide_less(wide_max(apart.x, wide_max(apart.y, apart.z)), wide_zero()))
                << lane;
    }
    return bits;
}

static uint32_t overlap(const sup_boxes *boxes, const sup_box *box) {
    return overlap_lanes(boxes, box->low, box->high);
}

// Returns the lanes of `a` that overlap any of `b`, and for those fills `lanes_of_b`.
static uint32_t overlap_each(const sup_boxes *a, const sup_boxes *b, const sup_box *all_of_b,
                             uint32_t *lanes_of_b) {
    uint32_t bits = 0;
    EACH_BIT (i, overlap_lanes(a, all_of_b->low, all_of_b->high)) {
        lanes_of_b[i] = overlap_lanes(b, v3(a->low[0][i], a->low[1][i], a->low[2][i]),
                                      v3(a->high[0][i], a->high[1][i], a->high[2][i]));
        bits |= (uint32_t)(lanes_of_b[i] != 0) << i;
    }
    return bits;
}

// Adds each triangle's unit normal, and 1 as w, to its corners, which lanes may share.
static void add_unit_normals(const sup_batches *triangles, const sup_float4 *points,
                             sup_float4 *sums) {
    _Alignas(64) sup_float4 normals[SUP_LANES];
    for (size_t b = 0; b < triangles->count; b++) {
        sup_indices *corners = triangles->corners + 3 * b;
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            wide3 first = wide4_gather(points, corners[0] + lane).xyz;
            wide3 normal =
                wide3_cross(wide3_sub(wide4_gather(points, corners[1] + lane).xyz, first),
                            wide3_sub(wide4_gather(points, corners[2] + lane).xyz, first));
            wide4_store(normals + lane, wide3_scale(normal, wide_inverse(wide3_length(normal))),
                        wide_set(1));
        }
        for (int k = 0; k < 3; k++) {
            for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
                sup_float4 *sum = &sums[corners[k][lane]], own = normals[lane];
                *sum = (sup_float4){sum->x + own.x, sum->y + own.y, sum->z + own.z, sum->w + own.w};
            }
        }
    }
}

static void lay_sticks(const sup_batches *edges, const sup_float4 *start, const sup_float4 *path,
                       sup_sticks *sticks) {
    wide half = wide_set(0.5F);
    for (size_t b = 0; b < edges->count; b++) {
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            const uint32_t *index = edges->corners[2 * b] + lane;
            wide4 one = wide4_gather(path, index), other = wide4_gather(path, index + SUP_LANES);
            wide3 from = wide3_add_scaled(wide4_gather(start, index).xyz, one.xyz, half);
            wide3 span = wide3_sub(
                wide3_add_scaled(wide4_gather(start, index + SUP_LANES).xyz, other.xyz, half),
                from);
            wide turn = wide_mul(wide3_length(wide3_sub(one.xyz, other.xyz)), wide_set(0.25F));
            wide3_store(*sticks[b].center, lane, wide3_add_scaled(from, span, half));
            wide3_store(*sticks[b].span, lane, span);
            wide_store(sticks[b].length + lane, wide3_length(span));
            wide3_store(*sticks[b].half_path, lane,
                        wide3_scale(wide3_add(one.xyz, other.xyz), wide_set(0.25F)));
            wide_store(sticks[b].stray + lane,
                       wide_add(wide_max(wide_max(one.w, other.w), wide_zero()), turn));
        }
    }
}

WIDE_INLINE wide3 wide3_of_lane(const sup_floats xyz_lanes[3], uint32_t lane) {
    return wide3_set(v3(xyz_lanes[0][lane], xyz_lanes[1][lane], xyz_lanes[2][lane]));
}

// How far two edges stay apart along an axis, beyond `room`; all times the axis's length.
WIDE_INLINE wide apart_along(wide3 axis, wide3 between, wide3 closing, wide room) {
    return wide_sub(wide_abs(wide3_dot(between, axis)),
                    wide_add(wide_abs(wide3_dot(closing, axis)), room));
}

// Slanted edges have wide boxes. This keeps, of `lanes_of_b`, only those that may come to lie
// across the edge of `a` and within the gap of it, and returns the edges of `a` that have any.
static uint32_t sift_sticks(const sup_sticks *a, const sup_sticks *b, uint32_t lanes_of_a,
                            float gap, uint32_t *lanes_of_b) {
    EACH_BIT (i, lanes_of_a) {
        wide3 own = wide3_of_lane(a->span, i);
        uint32_t kept = 0;
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            if ((int)WIDE_LANES < SUP_LANES &&
                (lanes_of_b[i] >> lane & ((1U << WIDE_LANES) - 1)) == 0)
                continue;
            wide3 other = wide3_load(*b->span, lane), normal = wide3_cross(own, other);
            wide3 between = wide3_sub(wide3_load(*b->center, lane), wide3_of_lane(a->center, i));
            wide3 closing =
                wide3_sub(wide3_load(*b->half_path, lane), wide3_of_lane(a->half_path, i));
            wide squared = wide3_squared(normal), size = wide_sqrt(squared),
                 half = wide_mul(squared, wide_set(0.5F));
            wide stray =
                wide_mul(wide_add(wide_load(b->stray + lane), wide_set(a->stray[i])), size);
            wide over =
                apart_along(normal, between, closing, wide_add_mul(stray, size, wide_set(gap)));
            wide past_own = apart_along(wide3_cross(other, normal), between, closing,
                                        wide_add_mul(half, stray, wide_load(b->length + lane)));
            wide past_other = apart_along(wide3_cross(own, normal), between, closing,
                                          wide_add_mul(half, stray, wide_set(a->length[i])));
            kept |=
                wide_bits(wide_less(wide_max(over, wide_max(past_own, past_other)), wide_zero()))
                << lane;
        }
        lanes_of_b[i] &= kept;
        lanes_of_a ^= (uint32_t)(lanes_of_b[i] == 0) << i;
    }
    return lanes_of_a;
}

#endif
