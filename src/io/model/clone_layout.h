// Where clones stand: a mesh of one vertex for each, with a line for each link and no faces.
#ifndef IO_MODEL_CLONE_LAYOUT_H
#define IO_MODEL_CLONE_LAYOUT_H

#include "io/model/model.h"

// Centred on the origin; clone (z * ny + y) * nx + x. The links run along the axes and across the
// diagonals of the cells' faces.
bool io_make_lattice(io_arena *arena, const uint32_t counts[3], const float spacing[3],
                     io_mesh *lattice, sup_error *error);

typedef struct io_clone_layout {
    io_mesh points;
    uint32_t *clone_of_vertex;
    uint32_t *vertex_of_clone; // the first of those at its place
} io_clone_layout;

// One clone for each place where the mesh has a vertex, in their order, linked along its edges.
const io_clone_layout *io_lay_out_clones(io_arena *arena, const io_mesh *mesh);

#endif
