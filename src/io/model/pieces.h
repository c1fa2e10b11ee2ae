// Chooses the vertices and parts that go into a flat mesh, and numbers them.
#ifndef IO_MODEL_PIECES_H
#define IO_MODEL_PIECES_H

#include "io/model/model.h"

// What is taken from one node.
typedef struct io_piece {
    uint32_t node, source_index;
    const io_mesh *mesh;
    const char *object; // only the parts of this object, or if null all but twins
    uint32_t *to;       // for each vertex of `mesh`, its index in the flat mesh, or IO_NONE
} io_piece;

typedef struct io_pieces {
    io_arena arena;
    io_piece *items; // in their file's order
    uint32_t count;
    uint32_t source_count, vertex_count;
    size_t corner_count, line_count; // at most
} io_pieces;

// Chooses as io_model_flatten() says. Free `pieces` whether or not it succeeds.
bool io_choose_pieces(const io_model *model, uint32_t first, uint32_t count, const char *name,
                      io_pieces *pieces, sup_error *error);

void io_pieces_free(io_pieces *pieces);

bool io_piece_takes(const io_piece *piece, const io_part *part);

#endif
