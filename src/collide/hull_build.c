// Finds how many dimensions a cloud has, and packs its faces into a hull.
#include "collide/hull_draft.h"

#include "core/sort.h"
#include <float.h>

static void snap_to_grid(sup_hull_draft *d) {
    sup_vec3 low = d->points[0], high = low;
    for (uint32_t p = 1; p < d->count; p++) {
        low = v3_min(low, d->points[p]);
        high = v3_max(high, d->points[p]);
    }
    sup_dvec3 sizes = dv3_sub(d3(high), d3(low));
    double size = max_d(sizes.x, max_d(sizes.y, sizes.z));
    double scale = size > 0 ? SUP_HULL_GRID / size : 0;
    double rounding = FLT_EPSILON * (double)max_f(v3_largest(low), v3_largest(high));
    d->tolerance = 1e-5 * SUP_HULL_GRID + 1.5 * rounding * scale;
    for (uint32_t p = 0; p < d->count; p++) {
        sup_dvec3 at = dv3_scale(dv3_sub(d3(d->points[p]), d3(low)), scale);
        d->grid[p] = (sup_grid_point){(int32_t)floor(at.x + 0.5), (int32_t)floor(at.y + 0.5),
                                      (int32_t)floor(at.z + 0.5)};
    }
}

// The point that is farthest from `from`, leaving out the distance along some orthonormal axes.
static uint32_t farthest(const sup_hull_draft *d, uint32_t from, const sup_dvec3 *axes,
                         int axis_count, sup_dvec3 *offset) {
    uint32_t best = from;
    *offset = (sup_dvec3){0, 0, 0};
    for (uint32_t p = 0; p < d->count; p++) {
        sup_dvec3 arm = dv3_sub(draft_point(d, p), draft_point(d, from));
        for (int k = 0; k < axis_count; k++)
            arm = d3_add_scaled(arm, axes[k], -d3_dot(arm, axes[k]));
        if (d3_dot(arm, arm) > d3_dot(*offset, *offset)) {
            *offset = arm;
            best = p;
        }
    }
    return best;
}

// Returns how many points of a tetrahedron the cloud has room for.
static uint32_t find_start(const sup_hull_draft *d, uint32_t start[4], sup_dvec3 axes[3]) {
    start[0] = farthest(d, 0, axes, 0, &axes[0]);
    for (int k = 0; k < 3; k++) {
        start[k + 1] = farthest(d, start[0], axes, k, &axes[k]);
        if (d3_length(axes[k]) <= 2 * d->tolerance)
            return (uint32_t)k + 1;
        axes[k] = d3_unit(axes[k]);
    }
    return 4;
}

// Leaves no point of the hull outside. Returns how far below it the face's lowest corner is.
static float plane_along(const sup_hull *hull, uint32_t face, sup_dvec3 area, sup_float4 *plane) {
    sup_vec3 normal = dv3_round(d3_unit(area));
    float offset = -INFINITY, lowest = INFINITY;
    for (uint32_t i = 0; i < hull->point_count; i++)
        offset = max_f(offset, v3_dot(normal, hull->points[i]));
    for (uint32_t c = hull->first_corner[face]; c < hull->first_corner[face + 1]; c++)
        lowest = min_f(lowest, v3_dot(normal, hull->points[hull->corners[c]]));
    *plane = with_w(normal, offset);
    return offset - lowest;
}

// Its normal is that of the polygon's area. A sliver may have that right only on the grid.
static sup_float4 face_plane(const sup_hull_draft *d, const sup_hull *hull, uint32_t face) {
    const uint32_t *c = d->corners + d->first_corner[face];
    sup_dvec3 area = {0, 0, 0}, on_grid = area;
    for (uint32_t k = 2; k < d->first_corner[face + 1] - d->first_corner[face]; k++) {
        area = d3_add_scaled(
            area, d3_area(d3(d->points[c[0]]), d3(d->points[c[k - 1]]), d3(d->points[c[k]])), 1);
        on_grid = d3_add_scaled(
            on_grid, d3_area(draft_point(d, c[0]), draft_point(d, c[k - 1]), draft_point(d, c[k])),
            1);
    }
    sup_float4 plane, other;
    float sag = plane_along(hull, face, area, &plane);
    return sag > 1e-4F * hull->reach && plane_along(hull, face, on_grid, &other) < sag ? other
                                                                                       : plane;
}

// Numbers the points again so that each bunch is compact: halves them along the longest side of
// their bounds, and then each half. `points` holds each one's place in the cloud.
static void bunch(const sup_hull_draft *d, sup_keyed *points, uint32_t count, uint32_t *number) {
    for (uint32_t size = SUP_MAX_HULL_POINTS; size > SUP_HULL_BUNCH; size /= 2) {
        for (uint32_t first = 0; first < count; first += size) {
            uint32_t end = min_u(first + size, count);
            sup_vec3 low = v3_all(INFINITY), high = v3_all(0);
            for (uint32_t i = first; i < end; i++) {
                low = v3_min(low, dv3_round(draft_point(d, points[i].item)));
                high = v3_max(high, dv3_round(draft_point(d, points[i].item)));
            }
            sup_vec3 sides = v3_sub(high, low);
            float longest = v3_largest(sides);
            for (uint32_t i = first; i < end; i++) {
                sup_dvec3 at = draft_point(d, points[i].item);
                points[i].key = (uint64_t)(sides.x == longest   ? at.x
                                           : sides.y == longest ? at.y
                                                                : at.z);
            }
            sup_sort(points + first, points + count, end - first);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        number[points[i].item] = i;
}

static void list_faces(sup_hull *hull) {
    uint32_t total = hull->first_corner[hull->face_count];
    for (uint32_t c = 0; c < total; c++)
        hull->first_face[hull->corners[c]]++;
    for (uint32_t p = 0; p < hull->point_count; p++)
        hull->first_face[p + 1] += hull->first_face[p];
    for (uint32_t f = hull->face_count; f-- > 0;)
        for (uint32_t c = hull->first_corner[f]; c < hull->first_corner[f + 1]; c++)
            hull->faces[--hull->first_face[hull->corners[c]]] = (uint16_t)f;
}

static bool pack(const sup_hull_draft *d, sup_pool *pool, sup_hull *hull) {
    uint32_t corner_count = d->first_corner[d->face_count], point_count = 0;
    uint32_t *number = d->next;
    sup_keyed *order = SUP_TAKE(d->scratch, sup_keyed, (size_t)2 * corner_count);
    if (!order)
        return false;
    for (uint32_t c = 0; c < corner_count; c++)
        number[d->corners[c]] = SUP_NONE;
    for (uint32_t c = 0; c < corner_count; c++) {
        if (number[d->corners[c]] == SUP_NONE) {
            order[point_count].item = d->corners[c];
            number[d->corners[c]] = point_count++;
        }
    }
    *hull = (sup_hull){.point_count = point_count, .face_count = d->face_count};
    hull->points = SUP_TAKE(pool, sup_vec3, point_count);
    hull->planes = SUP_TAKE(pool, sup_float4, d->face_count);
    hull->first_corner = sup_pool_copy(pool, d->first_corner, d->face_count + 1, sizeof(uint32_t));
    hull->corners = SUP_TAKE(pool, uint16_t, corner_count);
    if (point_count >= SUP_MIN_BUNCHED_POINTS) {
        bunch(d, order, point_count, number);
        hull->balls = SUP_TAKE(pool, sup_float4, hull_bunch_count(hull));
        hull->first_face = SUP_TAKE(pool, uint32_t, point_count + 1);
        hull->faces = SUP_TAKE(pool, uint16_t, corner_count);
    }
    if (pool->failed)
        return false;
    for (uint32_t c = 0; c < corner_count; c++) {
        hull->corners[c] = (uint16_t)number[d->corners[c]];
        hull->points[hull->corners[c]] = d->points[d->corners[c]];
    }
    if (hull->balls)
        list_faces(hull);
    sup_hull_measure(hull); // for its reach
    for (uint32_t f = 0; f < d->face_count; f++)
        hull->planes[f] = face_plane(d, hull, f);
    sup_hull_measure(hull);
    return true;
}

static bool build(sup_hull_draft *d, sup_pool *pool, sup_hull *hull) {
    d->grid = SUP_TAKE(d->scratch, sup_grid_point, d->count);
    d->next = SUP_TAKE(d->scratch, uint32_t, d->count);
    if (d->scratch->failed)
        return false;
    snap_to_grid(d);
    uint32_t start[4];
    sup_dvec3 axes[3] = {0};
    sup_small_hull room;
    uint32_t found = find_start(d, start, axes);
    if (found == 1)
        return sup_hull_copy(sup_hull_point(&room, d->points[start[0]]), pool, hull);
    if (found == 2)
        return sup_hull_copy(sup_hull_segment(&room, d->points[start[0]], d->points[start[1]]),
                             pool, hull);
    sup_dvec3 normal = d3_cross(axes[0], axes[1]);
    if (found == 4) {
        bool above = d3_dot(normal, axes[2]) > 0;
        uint32_t ordered[4] = {start[above], start[!above], start[2], start[3]};
        if (!sup_hull_wrap(d, ordered) || !sup_hull_merge(d))
            return false;
    }
    // Merging flattens a solid that is barely thicker than the tolerance.
    if (d->face_count < 4 && !sup_hull_outline(d, start[0], start[1], normal))
        return false;
    return pack(d, pool, hull);
}

bool sup_hull_build(const sup_vec3 *points, uint32_t count, sup_pool *pool, sup_hull *hull) {
    static const sup_vec3 origin = {0, 0, 0};
    sup_pool scratch = sup_pool_make(&pool->allocator);
    sup_hull_draft draft = {
        .scratch = &scratch, .points = count ? points : &origin, .count = max_u(count, 1)};
    pool->failed |= !build(&draft, pool, hull);
    sup_pool_free(&scratch);
    return !pool->failed;
}
