// Checks the caller's mesh and splits its faces into triangles.
#ifndef SUP_COOK_POLYGONS_H
#define SUP_COOK_POLYGONS_H

#include <supple/mesh.h>

static inline uint32_t mesh_face_size(const sup_mesh *mesh, uint32_t face) {
    if (mesh->face_sizes)
        return mesh->face_sizes[face];
    return mesh->face_size ? mesh->face_size : 3;
}

static inline bool mesh_is_lines(const sup_mesh *mesh) {
    return mesh_face_size(mesh, 0) == 2;
}

// Checks limits, indices and numbers, and counts the triangles that the faces make.
sup_status sup_mesh_check(const sup_mesh *mesh, uint32_t *triangle_count, sup_error *error);

// For a mesh that has passed the check.
void sup_mesh_split_faces(const sup_mesh *mesh, uint32_t *triangles);

#endif
