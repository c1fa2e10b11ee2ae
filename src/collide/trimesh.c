// Makes a mesh of triangles, and finds how they join.
#include "collide/trimesh.h"

#include "collide/doubles.h"

#define FLAT 2e-4 // rad between two faces

// The triangles at vertex v are at[first[v]] to at[first[v + 1] - 1], in order.
typedef struct fans {
    uint32_t *first, *at;
    bool *sticks_out;
} fans;

static void list_fans(const sup_trimesh *mesh, const fans *all) {
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        for (int k = 0; k < 3; k++)
            all->first[mesh->triangles[t].corners[k]]++;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        all->first[v + 1] += all->first[v];
    for (uint32_t t = mesh->triangle_count; t--;)
        for (int k = 0; k < 3; k++)
            all->at[--all->first[mesh->triangles[t].corners[k]]] = t;
}

static uint32_t fan_size(const fans *all, uint32_t vertex) {
    return all->first[vertex + 1] - all->first[vertex];
}

// Sets the wing, and returns whether the triangle is the first on its edge k.
static bool find_wing(sup_trimesh *mesh, const fans *all, uint32_t t, int k) {
    sup_trimesh_triangle *triangle = &mesh->triangles[t];
    uint32_t a = triangle->corners[k], b = triangle->corners[(k + 1) % 3], others = 0;
    uint32_t hub = fan_size(all, a) < fan_size(all, b) ? a : b, rim = a + b - hub, wing = SUP_NONE;
    bool is_first = true;
    for (uint32_t i = all->first[hub]; i < all->first[hub + 1] && others < 2; i++) {
        const uint32_t *c = mesh->triangles[all->at[i]].corners;
        if (all->at[i] == t || (c[0] != rim && c[1] != rim && c[2] != rim))
            continue;
        others++;
        wing = c[0] + c[1] + c[2] - a - b;
        is_first = is_first && all->at[i] > t;
    }
    triangle->wings[k] = others == 1 ? wing : SUP_NONE;
    return is_first;
}

static bool is_ridge(const sup_trimesh *mesh, const sup_trimesh_triangle *triangle, int k,
                     float side) {
    if (triangle->wings[k] == SUP_NONE)
        return true;
    sup_dvec3 a = d3(mesh->points[triangle->corners[k]]);
    sup_dvec3 b = d3(mesh->points[triangle->corners[(k + 1) % 3]]);
    sup_dvec3 own = d3_area(a, b, d3(mesh->points[triangle->corners[(k + 2) % 3]]));
    sup_dvec3 other = d3_area(b, a, d3(mesh->points[triangle->wings[k]]));
    double size = d3_length(own) * d3_length(other);
    if (d3_dot(own, other) <= -0.99 * size) // folded right back, or without area
        return true;
    double sine = d3_dot(d3_cross(own, other), d3_unit(dv3_sub(b, a))) / size;
    return (side == 0 ? fabs(sine) : side * sine) > FLAT;
}

static void share_out(sup_trimesh *mesh, const fans *all, float side, bool deforms) {
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        sup_trimesh_triangle *triangle = &mesh->triangles[t];
        for (int k = 0; k < 3; k++) {
            if (!find_wing(mesh, all, t, k) || !(deforms || is_ridge(mesh, triangle, k, side)))
                continue;
            triangle->own_edges |= (uint8_t)(1 << k);
            all->sticks_out[triangle->corners[k]] = true;
            all->sticks_out[triangle->corners[(k + 1) % 3]] = true;
        }
    }
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        sup_trimesh_triangle *triangle = &mesh->triangles[t];
        for (int k = 0; k < 3; k++)
            if (all->sticks_out[triangle->corners[k]] &&
                all->at[all->first[triangle->corners[k]]] == t)
                triangle->own_corners |= (uint8_t)(1 << k);
    }
}

bool sup_trimesh_finish(sup_trimesh *mesh, float side, bool deforms, sup_pool *pool) {
    if (!sup_trimesh_plant(mesh, pool))
        return false;
    sup_pool scratch = sup_pool_make(&pool->allocator);
    fans all = {0};
    all.first = SUP_TAKE(&scratch, uint32_t, (size_t)mesh->vertex_count + 1);
    all.at = SUP_TAKE(&scratch, uint32_t, (size_t)3 * mesh->triangle_count);
    all.sticks_out = SUP_TAKE(&scratch, bool, mesh->vertex_count);
    pool->failed = scratch.failed;
    if (!pool->failed) {
        list_fans(mesh, &all);
        share_out(mesh, &all, side, deforms);
    }
    sup_pool_free(&scratch);
    return !pool->failed;
}

bool sup_trimesh_start(sup_trimesh *mesh, uint32_t vertices, uint32_t triangles, sup_pool *pool) {
    *mesh = (sup_trimesh){.vertex_count = vertices, .triangle_count = triangles};
    mesh->points = SUP_TAKE(pool, sup_vec3, vertices);
    mesh->triangles = SUP_TAKE(pool, sup_trimesh_triangle, triangles);
    return !pool->failed;
}

static sup_trimesh_triangle triangle_of(uint32_t a, uint32_t b, uint32_t c) {
    return (sup_trimesh_triangle){.corners = {a, b, c}};
}

bool sup_trimesh_start_hull(const sup_hull *hull, sup_pool *pool, sup_trimesh *mesh) {
    uint32_t faces = hull->face_count == 2 ? 1 : hull->face_count;
    if (!sup_trimesh_start(mesh, hull->point_count, hull->first_corner[faces] - 2 * faces, pool))
        return false;
    for (uint32_t v = 0; v < hull->point_count; v++)
        mesh->points[v] = hull->points[v];
    sup_trimesh_triangle *next = mesh->triangles;
    for (uint32_t f = 0; f < faces; f++)
        for (uint32_t first = hull->first_corner[f], c = first + 2; c < hull->first_corner[f + 1];
             c++)
            *next++ = triangle_of(hull->corners[first], hull->corners[c - 1], hull->corners[c]);
    return true;
}

bool sup_trimesh_of_hull(const sup_hull *hull, sup_pool *pool, sup_trimesh *mesh) {
    return sup_trimesh_start_hull(hull, pool, mesh) && sup_trimesh_finish(mesh, 1, false, pool);
}

bool sup_trimesh_start_heights(const float *heights, uint32_t columns, uint32_t rows, sup_vec3 size,
                               sup_pool *pool, sup_trimesh *mesh) {
    if (!sup_trimesh_start(mesh, columns * rows, 2 * (columns - 1) * (rows - 1), pool))
        return false;
    sup_trimesh_triangle *next = mesh->triangles;
    for (uint32_t row = 0, v = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++, v++) {
            mesh->points[v] = v3_multiply(size, v3((float)(column / (columns - 1.0) - 0.5),
                                                   heights[v], (float)(row / (rows - 1.0) - 0.5)));
            if (row + 1 == rows || column + 1 == columns)
                continue;
            *next++ = triangle_of(v, v + columns, v + columns + 1);
            *next++ = triangle_of(v, v + columns + 1, v + 1);
        }
    }
    return true;
}
