// Turns UVs and normals that belong to face corners into ones that belong to vertices.
#ifndef IO_MODEL_SEAMS_H
#define IO_MODEL_SEAMS_H

#include "io/model/model.h"

typedef struct io_corner_style {
    float uv[2];
    sup_vec3 normal;
} io_corner_style;

typedef struct io_corner_styles {
    io_corner_style *items; // one for each of the mesh's corners
    size_t count;
    bool has_uvs, has_normals;
} io_corner_styles;

// Takes a mesh of `source_count` positions, and perhaps colours, whose corners name those. A vertex
// gets the style of its first corner, and a copy for each other style. The error names no file.
bool io_mesh_split_seams(io_mesh *mesh, const io_corner_styles *styles, io_arena *arena,
                         sup_error *error);

#endif
