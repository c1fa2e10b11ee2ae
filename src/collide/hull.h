// Convex hulls: solids, and also flat polygons, segments and points.
#ifndef SUP_COLLIDE_HULL_H
#define SUP_COLLIDE_HULL_H

#include "core/lanes.h"
#include "core/memory.h"
#include <supple/mesh.h>

enum { SUP_HULL_BUNCH = 16, SUP_MIN_BUNCHED_POINTS = 64 };

// A solid has four faces or more, a polygon two, and a segment or a point none.
typedef struct sup_hull {
    uint32_t point_count, face_count;
    sup_vec3 *points;
    sup_float4 *planes;         // unit outward normals; dot(normal, p) - w is the distance
    uint32_t *first_corner;     // face_count + 1
    uint16_t *corners;          // anticlockwise from outside
    sup_vec3 center, half_size; // of its bounds
    float reach;                // from the centre to the farthest point
    bool is_box;                // however it is turned; boxes take a faster path
    sup_vec3 box_axes[3], box_half_sizes;

    // Null unless it has many points. They then lie in bunches, each within a ball.
    sup_float4 *balls;    // w is the radius
    uint32_t *first_face; // point_count + 1
    uint16_t *faces;      // at each point
} sup_hull;

// Adds the farthest point first, and stops at SUP_MAX_HULL_POINTS. Detail below about 1e-5 of the
// cloud's size, or below its floats' precision, is smoothed away. The points are finite; none at
// all count as one at the origin. False only if memory runs out, which marks the pool as failed.
bool sup_hull_build(const sup_vec3 *points, uint32_t count, sup_pool *pool, sup_hull *hull);

bool sup_hull_copy(const sup_hull *from, sup_pool *pool, sup_hull *to);

// `to` is a copy of `from`. The matrix is invertible, and may shear and mirror.
void sup_hull_transform(const sup_hull *from, const sup_matrix *matrix, sup_hull *to);

// Sets the bounds, the reach and the box from the points and faces.
void sup_hull_measure(sup_hull *hull);

// The point that is farthest along a unit direction, for a hull that has `balls`.
uint32_t sup_hull_search(const sup_hull *hull, sup_dvec3 direction);

static inline uint32_t hull_bunch_count(const sup_hull *hull) {
    return (hull->point_count + SUP_HULL_BUNCH - 1) / SUP_HULL_BUNCH;
}

// A hull that needs no pool. It points into itself, so fill it where it is to stay.
typedef struct sup_small_hull {
    sup_hull hull;
    sup_vec3 points[8];
    sup_float4 planes[6];
    uint32_t first_corner[7];
    uint16_t corners[24];
} sup_small_hull;

// Each returns &room->hull. A triangle of no area becomes its longest side.
const sup_hull *sup_hull_box(sup_small_hull *room, sup_vec3 half_sizes);
const sup_hull *sup_hull_triangle(sup_small_hull *room, sup_vec3 a, sup_vec3 b, sup_vec3 c);
const sup_hull *sup_hull_segment(sup_small_hull *room, sup_vec3 a, sup_vec3 b);
const sup_hull *sup_hull_point(sup_small_hull *room, sup_vec3 a);

#endif
