// How much memory a recording takes, and how much it may.
#ifndef IO_BAKE_BUDGET_H
#define IO_BAKE_BUDGET_H

#include "io/scene/scene.h"

typedef struct io_budget {
    uint32_t frame_count;
    size_t vertices;          // or clones, in a frame, for the message
    double frame_bytes, room; // bytes
} io_budget;

// Before they tear: of one object, which adds nothing if it is a chain, or of all for IO_NONE.
io_frame_size io_measure_bodies(const io_scene *scene, uint32_t object);

// Counts the scene as it starts. Fails if that is more than this process can count on.
bool io_budget_begin(io_budget *budget, const io_scene *scene, sup_error *error);

// Counts more vertices in every frame, and fails likewise.
bool io_budget_add_vertices(io_budget *budget, size_t count, sup_error *error);

#endif
