// Vertices that share a place, as along a UV seam or a hard edge.
#ifndef IO_MODEL_COINCIDENT_H
#define IO_MODEL_COINCIDENT_H

#include "io/model/model.h"

// Vertices coincide if both their position and their `space` are equal.
typedef struct io_place {
    float position[3];
    uint32_t space;
    uint32_t vertex;
} io_place;

// Brings coincident vertices together, each run in the order of `vertex`.
void io_sort_places(io_place *places, size_t count);

// The end of the run of coincident vertices that starts at `first`.
size_t io_place_run_end(const io_place *places, size_t count, size_t first);

// Unit normals for `mesh` with its vertices at `positions`. Coincident vertices shade as one unless
// they face over 45 degrees apart. `mirrored` says that the faces wind clockwise there.
void io_mesh_normals_from_faces(const io_mesh *mesh, const float *positions, bool mirrored,
                                float *normals);

// Scales a vector to unit length; one of no length becomes +Y.
void io_normalize(float *xyz);

#endif
