// Pairs the vertices of a twin with those of its original.
#ifndef IO_MODEL_TWIN_MATCH_H
#define IO_MODEL_TWIN_MATCH_H

#include "io/model/model.h"

// A node's mesh, or one part of it.
typedef struct io_twin_piece {
    uint32_t node;
    uint32_t part; // or IO_NONE
} io_twin_piece;

typedef struct io_twin_side {
    io_twin_piece *pieces; // by rising node
    uint32_t count;
} io_twin_side;

// Fills the weights of the original's meshes, which have room for them, and the measures of
// `found`, which has its names. `matrices` are those of the nodes.
bool io_match_twin(const io_model *model, const sup_matrix *matrices, io_twin_side original,
                   io_twin_side twin, io_twin *found, sup_error *error);

#endif
