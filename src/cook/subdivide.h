// What a subdivision holds, and how values are blended for its vertices.
#ifndef SUP_COOK_SUBDIVIDE_H
#define SUP_COOK_SUBDIVIDE_H

#include "core/memory.h"
#include "core/strided.h"
#include <supple/subdivision.h>

struct sup_subdivision {
    sup_pool pool;
    uint32_t vertex_count, face_count;
    sup_vertex_blend *blends;
    sup_vec3 *positions, *normals;
    uint32_t *indices, *face_sizes, *coarse_faces;
};

static inline sup_vertex_blend blend_of_vertex(uint32_t vertex) {
    return (sup_vertex_blend){1, {vertex}, {1}};
}

// Each product is exact in a double, so an edge gives the same bits whichever end comes first.
// `values` has its stride set.
static inline float blend_component(const sup_vertex_blend *blend, sup_array values,
                                    size_t component) {
    values.data += component;
    double sum = (double)blend->weights[0] * array_float(values, blend->vertices[0]);
    for (uint32_t k = 1; k < blend->count; k++)
        sum += (double)blend->weights[k] * array_float(values, blend->vertices[k]);
    return (float)sum;
}

// Fills all but the positions and normals, for a mesh that has passed the check.
sup_status sup_subdivide_faces(const sup_mesh *mesh, uint32_t times, sup_subdivision *fine,
                               sup_error *error);

#endif
