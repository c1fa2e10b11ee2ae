#ifndef IO_MODEL_WIREFRAME_H
#define IO_MODEL_WIREFRAME_H

#include "io/model/model.h"

// Such a mesh is simulated as lines, unless a scene says otherwise.
static inline bool io_mesh_is_mostly_lines(const io_mesh *mesh) {
    return mesh->line_count > mesh->face_count;
}

// Replaces the mesh's faces by lines along their edges, and keeps the lines that it had. The new
// arrays are in `arena`, and the old ones are left as they were.
void io_mesh_make_wireframe(io_mesh *mesh, io_arena *arena);

#endif
