// Turns a mesh's normals as the faces about them have turned.
#ifndef SUP_JIGGLE_NORMALS_H
#define SUP_JIGGLE_NORMALS_H

#include "core/memory.h"
#include <supple/mesh.h>

// Vertices that coincide and shade alike form a group, which is named by its first.
typedef struct sup_normals {
    uint32_t count, triangle_count;
    uint32_t *triangles; // to be filled before sup_normals_build()
    uint32_t *groups;
    sup_vec3 *at_rest;  // for each vertex
    sup_vec3 *of_faces; // for each group, at rest
    sup_vec3 *points;   // to be filled before each sup_normals_write()
    sup_vec3 *sums;
} sup_normals;

// `given` may have null `data`. Returns false if memory runs out.
bool sup_normals_build(sup_normals *normals, const sup_vec3 *rest, const uint32_t *welded,
                       sup_array given, sup_pool *pool);

// For `points` that are the mesh mapped by the axes of `matrix`, and then bent.
void sup_normals_write(const sup_normals *normals, const sup_matrix *matrix, sup_buffer out,
                       const sup_scheduler *scheduler);

#endif
