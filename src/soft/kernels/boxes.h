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
static void add_unit_normals(const sup_batches *triangles, const sup_float4 *points, sup_float4 *sums) {
    _Alignas(64) sup_float4 normals[SUP_LANES];
    for (size_t b = 0; b < triangles->count; b++) {
        sup_indices *corners = triangles->corners + 3 * b;
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            wide3 first = wide4_gather(points, corners[0] + lane).xyz;
            wide3 normal = wide3_cross(wide3_sub(wide4_gather(points, corners[1] + lane).xyz, first),
                                       wide3_sub(wide4_gather(points, corners[2] + lane).xyz, first));
            wide4_store(normals + lane, wide3_scale(normal, wide_inverse(wide3_length(normal))), wide_set(1));
        }
        for (int k = 0; k < 3; k++) {
            for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
                sup_float4 *sum = &sums[corners[k][lane]], own = normals[lane];
                *sum = (sup_float4){sum->x + own.x, sum->y + own.y, sum->z + own.z, sum->w + own.w};
            }
        }
    }
}

#endif
