// The volume of a closed part, its gradient, and the force of the pressure in it.
#ifndef SUP_SOFT_KERNELS_VOLUME_H
#define SUP_SOFT_KERNELS_VOLUME_H

#include "core/wide/wide.h"
#include "soft/kernels/kernels.h"

static void add_normals(const sup_batches *triangles, const sup_float4 *points,
                        sup_float4 *normals) {
    const sup_batches batches = *triangles;
    for (size_t b = 0; b < batches.count; b++) {
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            const uint32_t *index = batches.corners[3 * b] + lane;
            wide3 first = wide4_gather(points, index).xyz;
            wide3 normal =
                wide3_cross(wide3_sub(wide4_gather(points, index + SUP_LANES).xyz, first),
                            wide3_sub(wide4_gather(points, index + 2 * SUP_LANES).xyz, first));
            wide3_scatter_add(normals, index, normal);
            wide3_scatter_add(normals, index + SUP_LANES, normal);
            wide3_scatter_add(normals, index + 2 * SUP_LANES, normal);
        }
    }
}

// The normals of the vertices from `first` on, with 0 for those outside the part.
WIDE_INLINE wide3 normals_within(const sup_float4 *normals, uint32_t first, sup_span part) {
    wide3 normal = wide4_load(normals + first).xyz;
    if (first >= part.begin && first + WIDE_LANES <= part.end)
        return normal;
    _Alignas(64) sup_floats inside;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        inside[lane] = first + lane >= part.begin && first + lane < part.end;
    return wide3_select(wide_positive(wide_load(inside)), normal, wide3_zero());
}

static void sum_volume(const sup_volume_job *job, sup_span part, sup_volume_sums *sums) {
    // Measured from a point of the part itself, a small part far from the origin keeps its digits.
    wide3 corner = wide3_set(xyz(job->points[part.begin]));
    uint32_t aligned = part.begin / SUP_LANES * SUP_LANES;
    for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
        wide volume = wide_zero(), rate = volume, mobility = volume;
        for (uint32_t v = aligned + lane; v < part.end; v += SUP_LANES) {
            wide3 normal = normals_within(job->normals, v, part);
            wide4 point = wide4_load(job->points + v);
            volume = wide_add(volume, wide3_dot(wide3_sub(point.xyz, corner), normal));
            rate = wide_add(rate, wide3_dot(wide4_load(job->velocity + v).xyz, normal));
            mobility = wide_add_mul(mobility, wide3_dot(normal, normal), point.w);
        }
        wide_store(sums->volume + lane, volume);
        wide_store(sums->rate + lane, rate);
        wide_store(sums->mobility + lane, mobility);
    }
}

static void add_pressure(const sup_float4 *normals, sup_span part, float pressure,
                         sup_float4 *force) {
    for (uint32_t v = part.begin / WIDE_ROW * WIDE_ROW; v < part.end; v += WIDE_ROW) {
        wide old = wide_load(&force[v].x);
        wide pushed = wide_add_mul(old, wide_load(&normals[v].x), wide_set(pressure));
        if (v < part.begin || v + WIDE_ROW > part.end) {
            _Alignas(64) sup_floats inside;
            for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
                inside[lane] = v + lane / 4 >= part.begin && v + lane / 4 < part.end;
            pushed = wide_select(wide_positive(wide_load(inside)), pushed, old);
        }
        wide_store(&force[v].x, pushed);
    }
}

#endif
