// Makes a coarse mesh that simulates well in place of a fine one.
#ifndef IO_MODEL_REDUCE_H
#define IO_MODEL_REDUCE_H

#include "io/model/model.h"

// Gives `proxy` welded triangles on at most `vertex_count` vertices, with all the parts, holes and
// handles of the mesh's faces, and each closed part's volume. Its arrays are in `arena`. Fails if
// that takes more vertices, and says how many. The mesh is one that io_mesh_inspect() accepts.
bool io_mesh_reduce(const io_mesh *mesh, uint32_t vertex_count, io_arena *arena, sup_mesh *proxy,
                    sup_error *error);

#endif
