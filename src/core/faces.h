// The sizes of a mesh's faces.
#ifndef SUP_CORE_FACES_H
#define SUP_CORE_FACES_H

#include <supple/mesh.h>

static inline uint32_t mesh_face_size(const sup_mesh *mesh, uint32_t face) {
    if (mesh->face_sizes)
        return mesh->face_sizes[face];
    return mesh->face_size ? mesh->face_size : 3;
}

static inline bool mesh_is_lines(const sup_mesh *mesh) {
    return mesh_face_size(mesh, 0) == 2;
}

#endif
