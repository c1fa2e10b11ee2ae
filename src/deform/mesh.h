// A deformer's mesh, laid out for the kernels.
#ifndef SUP_DEFORM_MESH_H
#define SUP_DEFORM_MESH_H

#include "core/lanes.h"

// Each group of SUP_LANES vertices is a run of rows. A second target adds rows at the end, and
// positions are apart from the rest, so that a read streams only what it needs.
enum { SUP_PLACE_POSITION = 0, SUP_PLACE_WEIGHTS = 3 };
enum {
    SUP_SURFACE_TANGENT = 0,
    SUP_SURFACE_ACROSS = 3, // the normal times the tangent
    SUP_SURFACE_HAND = 6,   // the tangent's w
    SUP_SURFACE_SLOPES = 7  // of each weight, along those two directions
};

typedef struct sup_deform_mesh {
    uint32_t vertex_count, target_count;
    sup_floats *places, *surfaces;
} sup_deform_mesh;

static inline size_t place_rows(uint32_t target_count) {
    return SUP_PLACE_WEIGHTS + (size_t)target_count;
}

static inline size_t surface_rows(uint32_t target_count) {
    return SUP_SURFACE_SLOPES + 2 * (size_t)target_count;
}

static inline float *place_field(const sup_deform_mesh *mesh, size_t vertex, size_t row) {
    size_t first = vertex / SUP_LANES * place_rows(mesh->target_count);
    return (float *)mesh->places + (first + row) * SUP_LANES + vertex % SUP_LANES;
}

static inline float *surface_field(const sup_deform_mesh *mesh, size_t vertex, size_t row) {
    size_t first = vertex / SUP_LANES * surface_rows(mesh->target_count);
    return (float *)mesh->surfaces + (first + row) * SUP_LANES + vertex % SUP_LANES;
}

#endif
