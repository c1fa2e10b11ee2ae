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

typedef struct sup_trimesh {
    uint32_t vertex_count, triangle_count;
    sup_vec3 *points; // welded
    sup_trimesh_triangle *triangles;
    struct sup_trimesh_node *nodes;
} sup_trimesh;

// False if memory runs out.
bool sup_trimesh_of_hull(const sup_hull *hull, sup_pool *pool, sup_trimesh *mesh);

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

#endif
