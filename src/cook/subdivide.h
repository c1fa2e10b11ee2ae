// What a subdivision holds.
#ifndef SUP_COOK_SUBDIVIDE_H
#define SUP_COOK_SUBDIVIDE_H

#include "core/memory.h"
#include "core/vertex_blend.h"

struct sup_subdivision {
    sup_pool pool;
    uint32_t vertex_count, face_count;
    sup_vertex_blend *blends;
    sup_vec3 *positions, *normals;
    uint32_t *indices, *face_sizes, *coarse_faces;
};

// Fills all but the positions and normals, for a mesh that has passed the check.
sup_status sup_subdivide_faces(const sup_mesh *mesh, uint32_t times, sup_subdivision *fine,
                               sup_error *error);

#endif
