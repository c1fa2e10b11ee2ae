// The built-in shapes, centred on the origin, with UVs, normals and one part without a material.
// A count past the mesh limits, or too small for the shape, is an error. The source vertices are
// the shape's distinct points; copies for UV seams and hard edges follow them.
#ifndef IO_MODEL_SHAPES_H
#define IO_MODEL_SHAPES_H

#include "io/model/model.h"

// Quads in the XZ plane, facing +Y; vertex j * nx + i, with i along +X and j along +Z.
bool io_make_grid(io_arena *arena, float width, float depth, uint32_t nx, uint32_t nz,
                  io_mesh *mesh, sup_error *error);

// 3 subdivisions give 642 source vertices.
bool io_make_icosphere(io_arena *arena, float radius, uint32_t subdivisions, io_mesh *mesh,
                       sup_error *error);

// `segments` counts the quads along X, Y and Z. Each side shows the whole texture.
bool io_make_box(io_arena *arena, sup_vec3 size, const uint32_t segments[3], io_mesh *mesh,
                 sup_error *error);

// Open at both ends, along Y: `along` rings of `around` vertices, from the top ring down.
bool io_make_tube(io_arena *arena, float radius, float length, uint32_t around, uint32_t along,
                  io_mesh *mesh, sup_error *error);

// Lying in the XZ plane; `radius` reaches the middle of the tube. `around` vertices go round the
// Y axis, and `across` round the tube.
bool io_make_torus(io_arena *arena, float radius, float tube_radius, uint32_t around,
                   uint32_t across, io_mesh *mesh, sup_error *error);

#define IO_MAX_LINE_POINTS 100000

// Through `points` (x, y, z each), as they are if `vertex_count` is 0 and it is not `smooth`. It
// has no UVs or normals.
bool io_make_line(io_arena *arena, const float *points, uint32_t point_count, uint32_t vertex_count,
                  bool smooth, io_mesh *mesh, sup_error *error);

#endif
