// How much memory a recording takes, and how much it may.
#ifndef IO_BAKE_BUDGET_H
#define IO_BAKE_BUDGET_H

#include "io/scene/scene.h"

typedef struct io_budget {
    uint32_t frame_count;
    size_t vertices;          // in a frame, for the message
    double frame_bytes, room; // bytes
} io_budget;

// What a body adds to each frame before it tears. The vertices include those of its tubes.
typedef struct io_body_size {
    size_t vertices;
} io_body_size;

io_body_size io_measure_body(const io_scene_body *body);

// Counts the scene as it starts. Fails if that is more than this process can count on.
bool io_budget_begin(io_budget *budget, const io_scene *scene, sup_error *error);

// Counts more vertices in every frame, and fails likewise.
bool io_budget_add_vertices(io_budget *budget, size_t count, sup_error *error);

#endif
