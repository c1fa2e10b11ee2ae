// The volume of a closed part, its gradient, and the force of the pressure in it.
#ifndef SUP_SOFT_KERNELS_VOLUME_H
#define SUP_SOFT_KERNELS_VOLUME_H

#include "soft/kernels/corners.h"
#include "soft/kernels/kernels.h"

WIDE_INLINE void add_batch_normals(batch_corners c, bool is_run, const sup_float4 *points,
                                   sup_float4 *normals) {
    wide_rows each[TURNS];
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        uint32_t lane = turn * WIDE_LANES;
        wide_rows first = corner_rows(points, c, is_run, 0, lane);
        wide3 normal = wide3_cross(
            rows_to_lanes(rows_sub(corner_rows(points, c, is_run, 1, lane), first)).xyz,
            rows_to_lanes(rows_sub(corner_rows(points, c, is_run, 2, lane), first)).xyz);
        if (is_run)
            normal = wide3_select(lanes_in_use(c, lane), normal, wide3_zero());
        each[turn] = rows_of_lanes(normal, wide_zero());
    }
    add_to_corner(normals, c, is_run, 0, each, false);
    add_to_corner(normals, c, is_run, 1, each, false);
    add_to_corner(normals, c, is_run, 2, each, false);
}

static void add_normals(const sup_batches *triangles, sup_span span, const sup_float4 *points,
                        sup_float4 *normals) {
    const sup_batches batches = *triangles;
    for (size_t b = span.begin; b < span.end; b++) {
        batch_corners c = corners_of_batch(&batches, 3, b);
        if (c.runs)
            add_batch_normals(c, true, points, normals);
        else
            add_batch_normals(c, false, points, normals);
    }
}

// The same sums for the closed parts, from a walk round each vertex. Two triangles together have
// the normal of their shared spoke crossed with the line between their far corners.
static void find_fan_normals(const sup_fans *fans, const sup_float4 *points, sup_float4 *normals) {
    for (uint32_t v = 0; v < fans->count * SUP_LANES; v += WIDE_LANES) {
        uint32_t row = fans->first_row[v / SUP_LANES], end = fans->first_row[v / SUP_LANES + 1];
        const uint32_t *offsets = fans->rows[row] + v % SUP_LANES;
        wide3 hub = wide4_load(points + v).xyz, sum = wide3_zero();
        wide3 first = rows_to_lanes(rows_gather(points, offsets)).xyz, last = first;
        for (; row + 1 < end; row += 2, offsets += 2 * SUP_LANES) {
            wide3 spoke =
                wide3_sub(rows_to_lanes(rows_gather(points, offsets + SUP_LANES)).xyz, hub);
            wide3 next = row + 2 < end
                             ? rows_to_lanes(rows_gather(points, offsets + 2 * SUP_LANES)).xyz
                             : first;
            sum = wide3_add(sum, wide3_cross(spoke, wide3_sub(next, last)));
            last = next;
        }
        if (row < end)
            sum = wide3_add(sum, wide3_cross(wide3_sub(last, hub), wide3_sub(first, hub)));
        wide4_store(normals + v, sum, wide_zero());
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
