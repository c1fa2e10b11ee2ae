// The normals and tangents of a mesh at rest, and the slopes of values painted on it.
#ifndef SUP_COOK_DEFORMER_SURFACE_H
#define SUP_COOK_DEFORMER_SURFACE_H

#include "core/lanes.h"
#include "core/memory.h"

// Arrays are for each vertex.
typedef struct sup_rest_surface {
    sup_pool *scratch;
    uint32_t vertex_count, triangle_count;
    sup_vec3 *positions;
    uint32_t *triangles;
    uint32_t *welded; // the first that coincides with it

    uint32_t *smoothed; // the first of those that shades as one with it
    sup_vec3 *normals;
    sup_float4 *tangents; // at right angles to the normals
} sup_rest_surface;

// Each returns false, or null, if memory runs out. What is given is optional, and is replaced where
// it has no direction.
bool sup_surface_find_normals(sup_rest_surface *surface, sup_array given);
bool sup_surface_find_tangents(sup_rest_surface *surface, sup_array given, sup_array uvs);

// Along the surface.
sup_vec3 *sup_surface_gradients(const sup_rest_surface *surface, const float *values);

#endif
