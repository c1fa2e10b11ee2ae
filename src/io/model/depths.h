// How far each vertex of a mesh is from where it is held: 0 there, and 1 at the farthest.
#ifndef IO_MODEL_DEPTHS_H
#define IO_MODEL_DEPTHS_H

#include "io/model/model.h"

// In a straight line.
void io_depths_from(const io_mesh *mesh, sup_vec3 point, float *depths);

// Along edges and across faces, with coincident vertices as one. What no pin reaches has 1.
void io_depths_along(const io_mesh *mesh, const bool *is_pinned, float *depths);

#endif
