// A hull while it is being built. Its points are snapped to a grid of integers, on which the side
// of a plane is decided exactly, so that no input can tangle its triangles.
#ifndef SUP_COLLIDE_HULL_DRAFT_H
#define SUP_COLLIDE_HULL_DRAFT_H

#include "collide/doubles.h"
#include "collide/hull.h"

// Steps along the cloud's longest side. A determinant of three differences fits in 63 bits.
enum { SUP_HULL_GRID = 1 << 20 };

typedef struct sup_grid_point {
    int32_t x, y, z;
} sup_grid_point;

typedef struct sup_hull_facet {
    uint32_t points[3];
    uint32_t across[3]; // the facet beyond the edge that starts at each point
    int64_t normal[3];
    double per_length;          // of the normal
    uint32_t outside, farthest; // a list of the points above it, and the highest
    double height;
    bool live;
} sup_hull_facet;

typedef struct sup_hull_draft {
    sup_pool *scratch;
    const sup_vec3 *points;
    sup_grid_point *grid;
    uint32_t *next; // links lists of points
    uint32_t count;
    double tolerance; // in grid steps

    sup_hull_facet *facets;
    uint32_t facet_count; // dead ones too

    // The faces, whose corners index the cloud.
    uint32_t face_count, *first_corner, *corners;
} sup_hull_draft;

static inline sup_dvec3 draft_point(const sup_hull_draft *draft, uint32_t point) {
    sup_grid_point p = draft->grid[point];
    return (sup_dvec3){p.x, p.y, p.z};
}

static inline sup_dvec3 facet_normal(const sup_hull_facet *facet) {
    const int64_t *n = facet->normal;
    return dv3_scale((sup_dvec3){(double)n[0], (double)n[1], (double)n[2]}, facet->per_length);
}

// In grid steps. Its sign is exact.
static inline double draft_height(const sup_hull_draft *draft, const sup_hull_facet *facet,
                                  uint32_t point) {
    sup_grid_point p = draft->grid[point], on = draft->grid[facet->points[0]];
    const int64_t *n = facet->normal;
    return (double)(n[0] * (p.x - on.x) + n[1] * (p.y - on.y) + n[2] * (p.z - on.z)) *
           facet->per_length;
}

// How far `point` lies to the right of the line from a to b, seen from where `normal` points.
static inline double draft_bulge(const sup_hull_draft *draft, uint32_t a, uint32_t point,
                                 uint32_t b, sup_dvec3 normal) {
    sup_dvec3 from = draft_point(draft, a), to = draft_point(draft, b);
    return d3_dot(d3_area(from, draft_point(draft, point), to), normal) /
           max_d(d3_length(dv3_sub(to, from)), 1);
}

// Each of these returns false if memory runs out.

// Makes the facets, from a tetrahedron whose last point lies below the first three.
bool sup_hull_wrap(sup_hull_draft *draft, const uint32_t start[4]);

// Makes the faces from the facets.
bool sup_hull_merge(sup_hull_draft *draft);

// Makes the two faces of a flat cloud, from two points of its outline.
bool sup_hull_outline(sup_hull_draft *draft, uint32_t a, uint32_t b, sup_dvec3 normal);

#endif
