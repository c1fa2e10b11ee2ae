// An icosahedron whose triangles are split in four, again and again, on the sphere.
#include "io/model/shapes.h"

#include "io/model/shapes_draft.h"
#include <math.h>
#include <stdlib.h>

enum { MAX_SUBDIVISIONS = 9, MAX_VALENCE = 6 };

typedef struct split_edge {
    uint32_t far_end, middle; // a `middle` of 0 marks a free slot
} split_edge;

typedef struct sphere {
    io_draft draft;
    float radius;
    sup_dvec3 *points; // of unit length
    uint32_t point_count;
} sphere;

static uint32_t add_point(sphere *s, double x, double y, double z) {
    double length = sqrt(x * x + y * y + z * z);
    s->points[s->point_count] = (sup_dvec3){x / length, y / length, z / length};
    return s->point_count++;
}

// Three golden rectangles at right angles. Point 4 * axis + k is on the one that lacks that axis.
static void add_icosahedron(sphere *s, uint32_t (*triangles)[3]) {
    const double golden = (1 + sqrt(5)) / 2;
    for (int i = 0; i < 12; i++) {
        double p[3] = {0};
        p[(i / 4 + 1) % 3] = i & 1 ? -1 : 1;
        p[(i / 4 + 2) % 3] = i & 2 ? -golden : golden;
        add_point(s, p[0], p[1], p[2]);
    }
    // A face is any three neighbours, taken in the order that faces outward.
    for (uint32_t i = 0; i < 12 * 12 * 12; i++) {
        uint32_t t[3] = {i / 144, i / 12 % 12, i % 12};
        sup_dvec3 a = s->points[t[0]];
        sup_dvec3 b = s->points[t[1]];
        sup_dvec3 c = s->points[t[2]];
        double closeness = a.x * (b.x + c.x) + a.y * (b.y + c.y) + a.z * (b.z + c.z) + b.x * c.x +
                           b.y * c.y + b.z * c.z; // 3 / sqrt(5) for neighbours
        double volume = a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
                        a.z * (b.x * c.y - b.y * c.x);
        if (t[0] < t[1] && t[0] < t[2] && closeness > 1.3 && volume > 0.1) {
            for (int k = 0; k < 3; k++)
                (*triangles)[k] = t[k];
            triangles++;
        }
    }
}

static uint32_t middle_of(sphere *s, split_edge *edges, uint32_t a, uint32_t b) {
    uint32_t far_end = a < b ? b : a;
    split_edge *edge = edges + (size_t)MAX_VALENCE * (a < b ? a : b);
    while (edge->middle && edge->far_end != far_end)
        edge++;
    if (!edge->middle) {
        sup_dvec3 p = s->points[a];
        sup_dvec3 q = s->points[b];
        *edge = (split_edge){far_end, add_point(s, p.x + q.x, p.y + q.y, p.z + q.z)};
    }
    return edge->middle;
}

// In place, from the last triangle back.
static void subdivide(sphere *s, uint32_t (*triangles)[3], size_t count) {
    split_edge *edges = IO_ALLOCATE(split_edge, (size_t)MAX_VALENCE * s->point_count);
    for (size_t t = count; t-- > 0;) {
        uint32_t ends[3] = {triangles[t][0], triangles[t][1], triangles[t][2]};
        uint32_t *middles = triangles[4 * t + 3];
        for (int k = 0; k < 3; k++)
            middles[k] = middle_of(s, edges, ends[k], ends[(k + 1) % 3]);
        for (int k = 0; k < 3; k++) {
            uint32_t *tip = triangles[4 * t + k];
            tip[0] = ends[k];
            tip[1] = middles[k];
            tip[2] = middles[(k + 2) % 3];
        }
    }
    free(edges);
}

// The angle of (x, y) in turns, from 0 to 1. UVs can drive a map, and atan2() rounds differently
// between machines, so this halves the angle until a short series is exact enough.
static double turns_to(double x, double y) {
    if (y == 0)
        return x < 0 ? 0.5 : 0;
    for (int i = 0; i < 6; i++)
        x += sqrt(x * x + y * y);
    double t = y / x;
    double turns = t * (1 - t * t * (1.0 / 3 - t * t / 5)) * 32 / M_PI;
    return turns < 0 ? turns + 1 : turns;
}

// Longitude and latitude. Across the seam u runs on past 1, and a pole takes the mean of its edge.
static void add_triangle(sphere *s, const uint32_t points[3]) {
    double u[3];
    double greatest = 0;
    int pole = -1;
    for (int k = 0; k < 3; k++) {
        sup_dvec3 p = s->points[points[k]];
        u[k] = turns_to(p.x, -p.z);
        greatest = u[k] > greatest ? u[k] : greatest;
        pole = p.x == 0 && p.z == 0 ? k : pole;
    }
    for (int k = 0; k < 3; k++)
        u[k] += greatest - u[k] > 0.5;
    if (pole >= 0)
        u[pole] = (u[(pole + 1) % 3] + u[(pole + 2) % 3]) / 2;
    for (int k = 0; k < 3; k++) {
        sup_dvec3 p = s->points[points[k]];
        double v = 2 * turns_to(p.y, sqrt(p.x * p.x + p.z * p.z));
        sup_vec3 position = {(float)(s->radius * p.x), (float)(s->radius * p.y),
                             (float)(s->radius * p.z)};
        io_corner_style style = {{(float)u[k], (float)v}, {(float)p.x, (float)p.y, (float)p.z}};
        io_draft_add_corner(&s->draft, points[k], position, style);
    }
}

bool io_make_icosphere(io_arena *arena, float radius, uint32_t subdivisions, io_mesh *mesh,
                       sup_error *error) {
    if (!io_draft_check_length("an icosphere's radius", radius, error))
        return false;
    if (subdivisions > MAX_SUBDIVISIONS)
        return IO_FAIL(error, SUP_ERROR_LIMIT, "an icosphere takes at most %d subdivisions, not %u",
                       MAX_SUBDIVISIONS, subdivisions);
    uint32_t faces = 20U << (2 * subdivisions);
    uint32_t points = faces / 2 + 2;
    sphere s = {.draft = {.arena = arena, .mesh = mesh}, .radius = radius};
    if (!io_draft_begin(&s.draft, "icosphere", points, faces, 3, error))
        return false;

    s.points = IO_ALLOCATE(sup_dvec3, points);
    uint32_t(*triangles)[3] = io_allocate(faces, sizeof *triangles);
    add_icosahedron(&s, triangles);
    for (size_t count = 20; count < faces; count *= 4)
        subdivide(&s, triangles, count);
    for (uint32_t t = 0; t < faces; t++)
        add_triangle(&s, triangles[t]);
    free(triangles);
    free(s.points);
    return io_draft_finish(&s.draft, error);
}
