#include "soft/draw.h"

#include "core/strided.h"
#include "soft/detail.h"

static void triangle_axes(const sup_float4 *points, const uint32_t *corners, sup_vec3 axes[3]) {
    sup_vec3 a = xyz(points[corners[0]]), b = xyz(points[corners[1]]), c = xyz(points[corners[2]]);
    axes[0] = v3_normalize_or(v3_sub(b, a), v3(1, 0, 0));
    axes[1] = v3_normalize_or(triangle_normal(a, b, c), v3(0, 1, 0));
    axes[2] = v3_cross(axes[0], axes[1]);
}

static sup_vec3 rider_point(const sup_drawing *d, const sup_rider *rider) {
    sup_vec3 offset = matrix_direction(&d->scale, rider->offset), at_rest[3], now[3];
    sup_vec3 point = xyz(d->points[rider->corners[0]]);
    if (d->asset->is_lines || !d->rest)
        return v3_add(point, matrix_direction(&d->pose, rider->offset));
    triangle_axes(d->rest, rider->corners, at_rest);
    triangle_axes(d->points, rider->corners, now);
    for (int axis = 0; axis < 3; axis++)
        point = v3_add_scaled(point, now[axis], v3_dot(offset, at_rest[axis]));
    return point;
}

static void write_positions(const sup_drawing *d, sup_buffer positions) {
    const sup_soft_asset *asset = d->asset;
    for (uint32_t i = 0, rider = 0; i < asset->output_count; i++) {
        uint32_t v = asset->vertex_of_input[i];
        sup_vec3 point =
            v == SUP_NONE ? rider_point(d, &asset->riders[rider++]) : xyz(d->points[v]);
        buffer_put_vec3(positions, i, dv3_round(dv3_offset(d->shift, point)));
    }
}

static void write_normals(const sup_drawing *d, sup_buffer normals) {
    const sup_soft_asset *asset = d->asset;
    const sup_float4 *at = d->points;
    sup_vec3 *sums = d->group_normals;
    memset(sums, 0, asset->group_count * sizeof *sums);
    for (uint32_t t = 0; t < asset->shaded_count; t++) {
        const uint32_t *c = asset->shaded[t].corners, *groups = asset->shaded[t].groups;
        sup_vec3 normal = triangle_normal(xyz(at[c[0]]), xyz(at[c[1]]), xyz(at[c[2]]));
        for (int k = 0; k < 3; k++)
            sums[groups[k]] = v3_add(sums[groups[k]], normal);
    }
    float side = sup_matrix_determinant(&d->pose) < 0 ? -1.0F : 1.0F;
    for (uint32_t g = 0; g < asset->group_count; g++)
        sums[g] = v3_normalize_or(v3_scale(sums[g], side), v3(0, 1, 0));
    for (uint32_t i = 0; i < asset->output_count; i++)
        buffer_put_vec3(normals, i, sums[asset->group_of_input[i]]);
}

static void write_directions(const sup_drawing *d, sup_buffer directions) {
    const sup_soft_asset *asset = d->asset;
    for (uint32_t i = 0, rider = 0; i < asset->output_count; i++) {
        uint32_t v = asset->vertex_of_input[i];
        v = v == SUP_NONE ? asset->riders[rider++].corners[0] : v;
        buffer_put_vec3(directions, i, line_direction(asset, d->points, v));
    }
}

void sup_draw(const sup_drawing *drawing, sup_buffer positions, sup_buffer normals) {
    if (drawing->asset->detail) {
        sup_detail_draw(drawing, positions, normals);
        return;
    }
    if (positions.data)
        write_positions(drawing, positions);
    if (normals.data && drawing->asset->is_lines)
        write_directions(drawing, normals);
    else if (normals.data)
        write_normals(drawing, normals);
}
