// Splits a mesh's faces and lines, and carries values from the file's vertices to the added ones.
#ifndef IO_MODEL_SUBDIVIDE_H
#define IO_MODEL_SUBDIVIDE_H

#include "io/model/model.h"

// Replaces the mesh by a finer one without joints or morphs, whose sources are the mesh's own and
// then the added vertices. The new arrays are in `arena`, and the old ones are left as they were.
bool io_mesh_subdivide(io_mesh *mesh, uint32_t times, io_arena *arena, sup_error *error);

// The mesh as its file has it: before subdividing, or else the mesh itself.
static inline const io_mesh *io_mesh_coarse(const io_mesh *mesh) {
    return mesh->coarse ? mesh->coarse : mesh;
}

// Both fill `result` for every vertex of `mesh`, subdivided or not. The first reads `components`
// floats for each vertex of io_mesh_coarse(), and the second for each of its sources only.
// What cannot be averaged, such as a joint's index, is carried by reading `mesh->blends`.
void io_mesh_carry(const io_mesh *mesh, const float *values, size_t components, float *result);
void io_mesh_carry_sources(const io_mesh *mesh, const float *values, size_t components,
                           float *result);

#endif
