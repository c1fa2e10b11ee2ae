// A mesh's primitives become runs of its vertices, in turn, and one part each.
#ifndef IO_GLTF_PRIMITIVE_H
#define IO_GLTF_PRIMITIVE_H

#include "io/gltf/accessors.h"

typedef struct gltf_primitive {
    gltf_item item;
    uint32_t first_vertex, vertex_count;
} gltf_primitive;

typedef struct gltf_mesh {
    gltf_item item;
    io_mesh *mesh; // its vertex_count is set
    gltf_primitive *primitives;
    uint32_t primitive_count;
} gltf_mesh;

// Opens an accessor that must have an element for each vertex of the primitive.
bool gltf_open_attribute(const gltf_primitive *primitive, gltf_item reference, unsigned types,
                         gltf_accessor *accessor);

// Each reads one aspect of every primitive, in this order.
bool gltf_read_attributes(const gltf_mesh *source);
bool gltf_read_influences(const gltf_mesh *source);
bool gltf_read_morphs(const gltf_mesh *source);
bool gltf_read_topology(const gltf_mesh *source);

#endif
