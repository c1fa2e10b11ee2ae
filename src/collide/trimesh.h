// Triangles that bodies touch but cannot bend: a collider's, or those of a piece's hull.
#ifndef SUP_COLLIDE_TRIMESH_H
#define SUP_COLLIDE_TRIMESH_H

#include "collide/hull.h"
#include "core/math.h"

// Edge k runs from corner k to the next. Each corner and edge that can stick out belongs to one
// triangle; where the mesh keeps its shape, those in flat places and hollows belong to none.
typedef struct sup_trimesh_triangle {
    uint32_t corners[3];
    uint32_t wings[3];              // the far corner of the triangle across each edge, or SUP_NONE
    uint8_t own_corners, own_edges; // a bit for each
} sup_trimesh_triangle;

// A box of the tree. The root is first, and a branch is followed by one of its children.
typedef struct sup_trimesh_node {
    sup_vec3 low, high;
    uint32_t first, count; // a leaf's triangles; a branch has a count of 0, and its other child
} sup_trimesh_node;

enum { SUP_TRIMESH_DEPTH = 96 }; // a level for each bit of a key, and for each halving after that

typedef struct sup_trimesh {
    uint32_t vertex_count, triangle_count, node_count;
    sup_vec3 *points; // welded
    sup_trimesh_triangle *triangles;
    sup_trimesh_node *nodes;
} sup_trimesh;

// Each of these is false if memory runs out, which marks the pool as failed.

// It has the hull's points, in order. A flat hull gives one of its two faces.
bool sup_trimesh_of_hull(const sup_hull *hull, sup_pool *pool, sup_trimesh *mesh);

// A mesh is started, given its points and corners, and finished. Two of these give them too.
bool sup_trimesh_start(sup_trimesh *mesh, uint32_t vertices, uint32_t triangles, sup_pool *pool);
bool sup_trimesh_start_hull(const sup_hull *hull, sup_pool *pool, sup_trimesh *mesh);
bool sup_trimesh_start_heights(const float *heights, uint32_t columns, uint32_t rows, sup_vec3 size,
                               sup_pool *pool, sup_trimesh *mesh);

// `side` is as `facing` below, in the mesh's own space.
bool sup_trimesh_finish(sup_trimesh *mesh, float side, bool deforms, sup_pool *pool);

// The part of that which reorders the triangles and builds the tree.
bool sup_trimesh_plant(sup_trimesh *mesh, sup_pool *pool);

// Fits the tree to hold both sets of points.
void sup_trimesh_refit(sup_trimesh *mesh, const sup_vec3 *before, const sup_vec3 *after);

// A mesh at the two ends of the latest step. Its vertices go straight from one to the other.
typedef struct sup_mesh_motion {
    const sup_trimesh *mesh;
    const sup_vec3 *points[2];
    sup_matrix matrices[2];
    // 1 if its triangles run anticlockwise in the world seen from where bodies belong, -1 if
    // clockwise, and 0 if bodies may be on either side.
    float facing;
} sup_mesh_motion;

static inline sup_vec3 mesh_motion_point(const sup_mesh_motion *motion, uint32_t vertex, int end,
                                         sup_dvec3 origin) {
    return dv3_relative(sup_matrix_point(&motion->matrices[end], motion->points[end][vertex]),
                        origin);
}

typedef void sup_triangle_visitor(void *user, uint32_t triangle);

// Visits, once each and in a fixed order, at least the triangles that pass through the box.
void sup_mesh_motion_visit(const sup_mesh_motion *motion, sup_dvec3 origin, sup_vec3 low,
                           sup_vec3 high, sup_triangle_visitor *visit, void *user);

// The point of a mesh that is nearest to another.
typedef struct sup_mesh_spot {
    uint32_t corners[3];
    float weights[3];
    float distance;  // negative on the side where bodies do not belong
    sup_vec3 normal; // the way in which that grows
} sup_mesh_spot;

// These two look at the end of the motion, and are false if nothing is within `limit`.
bool sup_mesh_nearest(const sup_mesh_motion *motion, sup_dvec3 point, float limit,
                      sup_mesh_spot *spot);

// It hits either side, and `normal` faces it. `limit` and `t` are in lengths of `direction`.
bool sup_mesh_cast_ray(const sup_mesh_motion *motion, sup_dvec3 start, sup_vec3 direction,
                       float limit, float *t, sup_vec3 *normal);

#endif
