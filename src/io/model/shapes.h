// The built-in shapes, centred on the origin, with UVs, normals and one part without a material.
// A count past the mesh limits, or too small for the shape, is an error.
#ifndef IO_MODEL_SHAPES_H
#define IO_MODEL_SHAPES_H

#include "io/model/model.h"

// Quads in the XZ plane, facing +Y; vertex j * nx + i, with i along +X and j along +Z.
bool io_make_grid(io_arena *arena, float width, float depth, uint32_t nx, uint32_t nz,
                  io_mesh *mesh, sup_error *error);

// 3 subdivisions give 642 source vertices.
bool io_make_icosphere(io_arena *arena, float radius, uint32_t subdivisions, io_mesh *mesh,
                       sup_error *error);

bool io_make_box(io_arena *arena, sup_vec3 size, const uint32_t segments[3], io_mesh *mesh,
                 sup_error *error);

// Open at both ends, along Y.
bool io_make_tube(io_arena *arena, float radius, float length, uint32_t around, uint32_t along,
                  io_mesh *mesh, sup_error *error);

// Lying in the XZ plane; `radius` reaches the middle of the tube.
bool io_make_torus(io_arena *arena, float radius, float tube_radius, uint32_t around,
                   uint32_t across, io_mesh *mesh, sup_error *error);

#endif
