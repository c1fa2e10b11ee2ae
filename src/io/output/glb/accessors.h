// Typed arrays. Each function returns the index of a new accessor, and keeps pointing to the data
// that it is given, which must last until the file is written.
#ifndef IO_OUTPUT_GLB_ACCESSORS_H
#define IO_OUTPUT_GLB_ACCESSORS_H

#include "io/output/glb/document.h"

// `width` is the floats an element: 1 to 4, or 16 for a matrix.
uint32_t io_glb_add_floats(io_glb *glb, const float *values, size_t count, uint32_t width,
                           io_glb_use use);

// The same with `min` and `max`, which positions and key times must have.
uint32_t io_glb_add_bounded_floats(io_glb *glb, const float *values, size_t count, uint32_t width,
                                   io_glb_use use);

uint32_t io_glb_add_offsets(io_glb *glb, io_glb_offsets offsets, size_t count);

// Vectors of a morph target, stored sparsely if most are zero. Null `values` means all are.
uint32_t io_glb_add_morph_vectors(io_glb *glb, const float *values, size_t count);

// Elements that are zero but for those listed.
typedef struct io_glb_sparse {
    uint32_t *indices; // rising
    float *values;
    size_t count; // at least 1
} io_glb_sparse;

uint32_t io_glb_add_sparse(io_glb *glb, io_glb_sparse listed, size_t count, uint32_t width);

// Stores them in 16 bits where `vertex_count` allows.
uint32_t io_glb_add_indices(io_glb *glb, const uint32_t *indices, size_t count,
                            uint32_t vertex_count);

// Numbers from 0 to 1 for each vertex, with 65535 for 1. `width` is 2 or 4.
uint32_t io_glb_add_fractions(io_glb *glb, const uint16_t *values, size_t count, uint32_t width);

// Four a vertex.
uint32_t io_glb_add_joints(io_glb *glb, const uint16_t *joints, size_t vertex_count);

#endif
