// Copies of hulls, and the hulls that need no building.
#include "collide/hull.h"

#include "collide/doubles.h"
#include <string.h>

static float half_size_along(const sup_hull *hull, sup_vec3 axis) {
    float half = 0;
    for (uint32_t i = 0; i < hull->point_count; i++)
        half = max_f(half, fabsf(v3_dot(v3_sub(hull->points[i], hull->center), axis)));
    return half;
}

// It is a box if it has six faces and its eight points are the corners of its own bounds.
static bool fit_box(sup_hull *hull) {
    if (hull->point_count != 8 || hull->face_count != 6)
        return false;
    sup_vec3 *axes = hull->box_axes;
    axes[0] = xyz(hull->planes[0]);
    uint32_t side = 1;
    while (side < 6 && fabsf(v3_dot(xyz(hull->planes[side]), axes[0])) > 0.5F)
        side++;
    if (side == 6)
        return false;
    axes[2] = v3_normalize_or(v3_cross(axes[0], xyz(hull->planes[side])), axes[0]);
    axes[1] = v3_cross(axes[2], axes[0]);
    float half[3];
    for (int k = 0; k < 3; k++) {
        half[k] = half_size_along(hull, axes[k]);
        for (int i = 0; i < 8; i++)
            if (fabsf(v3_dot(v3_sub(hull->points[i], hull->center), axes[k])) <
                half[k] - 4e-6F * hull->reach)
                return false;
    }
    hull->box_half_sizes = v3_load(half);
    return true;
}

static uint32_t bunch_end(const sup_hull *hull, uint32_t bunch) {
    return min_u((bunch + 1) * SUP_HULL_BUNCH, hull->point_count);
}

static sup_float4 ball_of(const sup_hull *hull, uint32_t bunch) {
    const sup_vec3 *first = &hull->points[(size_t)bunch * SUP_HULL_BUNCH];
    const sup_vec3 *end = &hull->points[bunch_end(hull, bunch)];
    sup_vec3 low = *first, high = low;
    for (const sup_vec3 *point = first; point < end; point++) {
        low = v3_min(low, *point);
        high = v3_max(high, *point);
    }
    sup_vec3 center = v3_add_scaled(v3_scale(low, 0.5F), high, 0.5F);
    double radius = 0;
    for (const sup_vec3 *point = first; point < end; point++)
        radius = max_d(radius, d3_length(dv3_sub(d3(*point), d3(center))));
    return with_w(center, (float)(1.001 * radius));
}

static void search_bunch(const sup_hull *hull, uint32_t bunch, sup_dvec3 direction, double *most,
                         uint32_t *best) {
    for (uint32_t i = bunch * SUP_HULL_BUNCH; i < bunch_end(hull, bunch); i++) {
        double along = d3_dot(d3(hull->points[i]), direction);
        *best = along > *most ? i : *best;
        *most = max_d(along, *most);
    }
}

uint32_t sup_hull_search(const sup_hull *hull, sup_dvec3 direction) {
    double centers[SUP_MAX_HULL_POINTS / SUP_HULL_BUNCH], foremost = -INFINITY, most = -INFINITY;
    uint32_t count = hull_bunch_count(hull), first = 0, best = 0;
    for (uint32_t b = 0; b < count; b++) {
        centers[b] = d3_dot(d3(xyz(hull->balls[b])), direction);
        first = centers[b] > foremost ? b : first;
        foremost = max_d(centers[b], foremost);
    }
    search_bunch(hull, first, direction, &most, &best);
    for (uint32_t b = 0; b < count; b++)
        if (centers[b] + hull->balls[b].w > most && b != first)
            search_bunch(hull, b, direction, &most, &best);
    return best;
}

void sup_hull_measure(sup_hull *hull) {
    sup_vec3 low = hull->points[0], high = low;
    for (uint32_t i = 1; i < hull->point_count; i++) {
        low = v3_min(low, hull->points[i]);
        high = v3_max(high, hull->points[i]);
    }
    hull->center = v3_add_scaled(v3_scale(low, 0.5F), high, 0.5F);
    hull->half_size = v3_sub(v3_scale(high, 0.5F), v3_scale(low, 0.5F));
    double squared = 0;
    for (uint32_t i = 0; i < hull->point_count; i++) {
        sup_dvec3 arm = d3(v3_sub(hull->points[i], hull->center));
        squared = max_d(squared, d3_dot(arm, arm));
    }
    hull->reach = (float)sqrt(squared);
    hull->is_box = fit_box(hull);
    for (uint32_t b = 0; hull->balls && b < hull_bunch_count(hull); b++)
        hull->balls[b] = ball_of(hull, b);
}

bool sup_hull_copy(const sup_hull *from, sup_pool *pool, sup_hull *to) {
    uint32_t faces = from->face_count;
    *to = *from;
    to->points = sup_pool_copy(pool, from->points, from->point_count, sizeof *to->points);
    to->planes = sup_pool_copy(pool, from->planes, faces, sizeof *to->planes);
    to->first_corner = sup_pool_copy(pool, from->first_corner, faces + 1, sizeof *to->first_corner);
    to->corners =
        sup_pool_copy(pool, from->corners, from->first_corner[faces], sizeof *to->corners);
    if (from->balls) {
        to->balls = sup_pool_copy(pool, from->balls, hull_bunch_count(from), sizeof *to->balls);
        to->first_face =
            sup_pool_copy(pool, from->first_face, from->point_count + 1, sizeof *to->first_face);
        to->faces = sup_pool_copy(pool, from->faces, from->first_corner[faces], sizeof *to->faces);
    }
    return !pool->failed;
}

static sup_dvec3 combine(const sup_dvec3 axes[3], sup_vec3 a) {
    return d3_add_scaled(d3_add_scaled(dv3_scale(axes[0], a.x), axes[1], a.y), axes[2], a.z);
}

void sup_hull_transform(const sup_hull *from, const sup_matrix *matrix, sup_hull *to) {
    sup_dvec3 axes[3] = {d3(matrix->x), d3(matrix->y), d3(matrix->z)};
    sup_dvec3 cofactors[3] = {d3_cross(axes[1], axes[2]), d3_cross(axes[2], axes[0]),
                              d3_cross(axes[0], axes[1])};
    bool mirrors = d3_dot(axes[0], cofactors[0]) < 0;
    for (uint32_t i = 0; i < from->point_count; i++)
        to->points[i] = dv3_round(d3_add_scaled(matrix->origin, combine(axes, from->points[i]), 1));
    for (uint32_t f = 0; f < from->face_count; f++) {
        sup_dvec3 turned = combine(cofactors, xyz(from->planes[f]));
        sup_vec3 normal = dv3_round(d3_unit(dv3_scale(turned, mirrors ? -1 : 1)));
        uint32_t first = from->first_corner[f], end = from->first_corner[f + 1];
        float offset = -INFINITY;
        for (uint32_t c = first; c < end; c++) {
            to->corners[c] = from->corners[mirrors ? first + end - 1 - c : c];
            offset = max_f(offset, v3_dot(normal, to->points[to->corners[c]]));
        }
        to->planes[f] = with_w(normal, offset);
    }
    sup_hull_measure(to);
}

static sup_hull *furnish(sup_small_hull *room, uint32_t points, uint32_t faces, uint32_t sides) {
    room->hull = (sup_hull){.point_count = points,
                            .face_count = faces,
                            .points = room->points,
                            .planes = room->planes,
                            .first_corner = room->first_corner,
                            .corners = room->corners};
    for (uint32_t f = 0; f <= faces; f++)
        room->first_corner[f] = f * sides;
    return &room->hull;
}

const sup_hull *sup_hull_box(sup_small_hull *room, sup_vec3 half_sizes) {
    static const uint16_t corners[24] = {1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3,
                                         0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1};
    sup_hull *hull = furnish(room, 8, 6, 4);
    float half[3] = {fabsf(half_sizes.x), fabsf(half_sizes.y), fabsf(half_sizes.z)};
    memcpy(room->corners, corners, sizeof corners);
    for (int i = 0; i < 8; i++)
        room->points[i] =
            v3(i & 1 ? half[0] : -half[0], i & 2 ? half[1] : -half[1], i & 4 ? half[2] : -half[2]);
    for (int k = 0; k < 3; k++) {
        hull->box_axes[k] = v3(k == 0, k == 1, k == 2);
        room->planes[2 * k] = with_w(hull->box_axes[k], half[k]);
        room->planes[2 * k + 1] = with_w(v3_scale(hull->box_axes[k], -1), half[k]);
    }
    hull->is_box = true;
    hull->half_size = hull->box_half_sizes = v3_load(half);
    hull->reach = v3_length(half_sizes);
    return hull;
}

const sup_hull *sup_hull_triangle(sup_small_hull *room, sup_vec3 a, sup_vec3 b, sup_vec3 c) {
    static const uint16_t corners[6] = {0, 1, 2, 2, 1, 0};
    sup_dvec3 area = d3_area(d3(a), d3(b), d3(c));
    if (d3_dot(area, area) == 0) {
        float ab = v3_distance(a, b), bc = v3_distance(b, c), ca = v3_distance(c, a);
        return ab >= max_f(bc, ca) ? sup_hull_segment(room, a, b)
                                   : sup_hull_segment(room, c, bc > ca ? b : a);
    }
    sup_hull *hull = furnish(room, 3, 2, 3);
    sup_vec3 normal = dv3_round(d3_unit(area));
    memcpy(room->corners, corners, sizeof corners);
    room->points[0] = a;
    room->points[1] = b;
    room->points[2] = c;
    room->planes[0] = with_w(normal, v3_dot(normal, a));
    room->planes[1] = with_w(v3_scale(normal, -1), -room->planes[0].w);
    sup_hull_measure(hull);
    return hull;
}

const sup_hull *sup_hull_segment(sup_small_hull *room, sup_vec3 a, sup_vec3 b) {
    room->points[0] = a;
    room->points[1] = b;
    sup_hull_measure(furnish(room, 2, 0, 0));
    return &room->hull;
}

const sup_hull *sup_hull_point(sup_small_hull *room, sup_vec3 a) {
    room->points[0] = a;
    furnish(room, 1, 0, 0)->center = a;
    return &room->hull;
}
