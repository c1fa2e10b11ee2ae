#include "io/model/coincident.h"

#include <math.h>
#include <stdlib.h>

#define CREASE_COSINE 0.7 // a little past 45 degrees, so that an octagon is smooth all round
#define MOST_COMPARED 64  // of the vertices at one place, which keeps the work linear

// A pose that overflows gives NaN. It comes last, since qsort() needs a total order.
static int compare_numbers(float a, float b) {
    return isnan(a) || isnan(b) ? !isnan(b) - !isnan(a) : (a > b) - (a < b);
}

static int compare_positions(const io_place *a, const io_place *b) {
    for (int axis = 0; axis < 3; axis++) {
        int order = compare_numbers(a->position[axis], b->position[axis]);
        if (order != 0)
            return order;
    }
    return (a->space > b->space) - (a->space < b->space);
}

static int compare_places(const void *first, const void *second) {
    const io_place *a = first, *b = second;
    int order = compare_positions(a, b);
    return order ? order : (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

void io_sort_places(io_place *places, size_t count) {
    qsort(places, count, sizeof *places, compare_places);
}

size_t io_place_run_end(const io_place *places, size_t count, size_t first) {
    size_t end = first + 1;
    while (end < count && compare_positions(&places[first], &places[end]) == 0)
        end++;
    return end;
}

static double dot(sup_dvec3 a, sup_dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static sup_dvec3 add(sup_dvec3 a, sup_dvec3 b) {
    return (sup_dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static void store_unit(float *xyz, sup_dvec3 a) {
    double length = sqrt(dot(a, a));
    bool usable = length > 0 && isfinite(length);
    xyz[0] = usable ? (float)(a.x / length) : 0;
    xyz[1] = usable ? (float)(a.y / length) : 1;
    xyz[2] = usable ? (float)(a.z / length) : 0;
}

void io_normalize(float *xyz) {
    store_unit(xyz, (sup_dvec3){xyz[0], xyz[1], xyz[2]});
}

static sup_dvec3 edge(const float *positions, size_t from, size_t to) {
    const float *a = positions + 3 * from, *b = positions + 3 * to;
    return (sup_dvec3){(double)b[0] - a[0], (double)b[1] - a[1], (double)b[2] - a[2]};
}

// For each vertex, the sum of its triangles' normals, weighted by area.
static sup_dvec3 *sum_triangles(const io_mesh *mesh, const float *positions, bool mirrored) {
    sup_dvec3 *sums = IO_ALLOCATE(sup_dvec3, mesh->vertex_count);
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *corners = mesh->triangles + 3 * t;
        sup_dvec3 a = edge(positions, corners[0], corners[mirrored ? 2 : 1]);
        sup_dvec3 b = edge(positions, corners[0], corners[mirrored ? 1 : 2]);
        sup_dvec3 normal = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
        for (int i = 0; i < 3; i++)
            sums[corners[i]] = add(sums[corners[i]], normal);
    }
    return sums;
}

static void smooth_run(const io_place *run, size_t count, const sup_dvec3 *sums, float *normals) {
    size_t step = (count + MOST_COMPARED - 1) / MOST_COMPARED;
    for (size_t i = 0; i < count; i++) {
        sup_dvec3 own = sums[run[i].vertex], total = {0, 0, 0};
        for (size_t j = i % step; j < count; j += step) {
            sup_dvec3 other = sums[run[j].vertex];
            if (dot(own, other) >= CREASE_COSINE * sqrt(dot(own, own) * dot(other, other)))
                total = add(total, other);
        }
        store_unit(normals + 3 * (size_t)run[i].vertex, total);
    }
}

void io_mesh_normals_from_faces(const io_mesh *mesh, const float *positions, bool mirrored,
                                float *normals) {
    sup_dvec3 *sums = sum_triangles(mesh, positions, mirrored);
    io_place *places = IO_ALLOCATE(io_place, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const float *p = positions + 3 * (size_t)v;
        places[v] = (io_place){{p[0], p[1], p[2]}, 0, v};
    }
    io_sort_places(places, mesh->vertex_count);
    for (size_t first = 0, end = 0; first < mesh->vertex_count; first = end) {
        end = io_place_run_end(places, mesh->vertex_count, first);
        smooth_run(places + first, end - first, sums, normals);
    }
    free(places);
    free(sums);
}
