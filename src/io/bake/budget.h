// How much room a recording takes, and how much it may.
#ifndef IO_BAKE_BUDGET_H
#define IO_BAKE_BUDGET_H

#include "io/scene/scene.h"

typedef struct io_budget {
    const char *place; // of the room, for the message
    uint32_t frame_count;
    size_t vertices; // or clones, in a frame, for the message
    size_t vertex_bytes;
    double frame_bytes, room; // bytes
    double particles;         // in all the frames so far
} io_budget;

// Whether an output of `object`, which is IO_NONE for everything, holds that emitter of the scene.
bool io_holds_emitter(const io_scene *scene, uint32_t object, uint32_t emitter);

// As far as can be told before the simulation: of one object, or of all for IO_NONE.
io_frame_size io_measure_objects(const io_scene *scene, uint32_t object);

// Fails if that many steps of the scene would take too long.
bool io_check_work(const io_scene *scene, uint64_t steps, sup_error *error);

// Counts the scene as it starts. Fails if that is too much for `recording`, with the
// particles that the emitters held by an output of `object` are sure to have.
bool io_budget_begin(io_budget *budget, const io_scene *scene, uint32_t object,
                     const io_recording *recording, sup_error *error);

// Counts more vertices in every frame, and fails likewise.
bool io_budget_add_vertices(io_budget *budget, size_t count, sup_error *error);

// Counts the particles of one frame, and fails likewise.
bool io_budget_add_particles(io_budget *budget, double count, sup_error *error);

#endif
