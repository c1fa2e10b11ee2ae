// Checks the caller's mesh and splits its faces into triangles.
#ifndef SUP_COOK_POLYGONS_H
#define SUP_COOK_POLYGONS_H

#include "core/faces.h"

// Checks limits, indices and numbers, and counts the triangles that the faces make.
sup_status sup_mesh_check(const sup_mesh *mesh, uint32_t *triangle_count, sup_error *error);

// For a mesh that has passed the check.
void sup_mesh_split_faces(const sup_mesh *mesh, uint32_t *triangles);

#endif
