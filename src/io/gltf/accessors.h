// Typed arrays in buffer views: interleaved, sparse, normalised or absent.
#ifndef IO_GLTF_ACCESSORS_H
#define IO_GLTF_ACCESSORS_H

#include "io/gltf/item.h"

enum { GLTF_SCALAR = 1, GLTF_VEC2 = 2, GLTF_VEC3 = 4, GLTF_VEC4 = 8, GLTF_MAT4 = 16 };

typedef struct gltf_elements {
    const uint8_t *data; // null for zeros
    size_t stride;
    uint32_t component_type, component_size;
} gltf_elements;

// Once it is open, every byte that it names is known to be there.
typedef struct gltf_accessor {
    gltf_item item;
    uint32_t count, components;
    bool is_normalized;
    gltf_elements dense;
    uint32_t sparse_count;
    gltf_elements sparse_indices, sparse_values;
} gltf_accessor;

// Opens the accessor that `reference` names, whose type must be one of the bits of `types`.
bool gltf_open_accessor(gltf_item reference, unsigned types, gltf_accessor *accessor);

// Writes element i at values + i * stride, which are zero to begin with if the accessor has no
// view. Infinity or NaN is an error.
bool gltf_read_floats(const gltf_accessor *accessor, float *values, size_t stride);

// The same for data that only shades: infinity or NaN becomes 0, with a warning.
bool gltf_read_floats_leniently(const gltf_accessor *accessor, float *values, size_t stride);

// All its floats, which the model owns; null on an error.
float *gltf_copy_floats(const gltf_accessor *accessor);

// Of a scalar accessor, into zeroed `values`.
bool gltf_read_integers(const gltf_accessor *accessor, uint32_t *values);

#endif
