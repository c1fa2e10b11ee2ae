// A built-in shape while it is being made.
#ifndef IO_MODEL_SHAPES_DRAFT_H
#define IO_MODEL_SHAPES_DRAFT_H

#include "io/model/seams.h"

typedef struct io_draft {
    io_arena *arena;
    io_mesh *mesh;
    io_corner_styles styles;
} io_draft;

// Fails unless `value` is finite and above 0. `what` is, say, "a tube's radius".
bool io_draft_check_length(const char *what, float value, sup_error *error);

// Makes room for the points and faces. The counts are doubles so that they cannot wrap round.
bool io_draft_begin(io_draft *draft, const char *name, double points, double faces,
                    uint32_t face_size, sup_error *error);

// Adds the next corner of the next face, and puts its point in place.
void io_draft_add_corner(io_draft *draft, uint32_t point, sup_vec3 position, io_corner_style style);

// Call it whenever io_draft_begin() has succeeded.
bool io_draft_finish(io_draft *draft, sup_error *error);

#endif
