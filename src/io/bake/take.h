// One body while it is being recorded.
#ifndef IO_BAKE_TAKE_H
#define IO_BAKE_TAKE_H

#include "io/bake/budget.h"
#include "io/bake/tears.h"

typedef struct io_body_take {
    const io_scene *scene;
    io_recording *recording;  // owns the frames
    sup_soft_body handle;     // zeroed unless it is a soft body
    sup_jiggle jiggle;        // likewise
    io_recorded_body body;    // with the mesh's own vertices alone
    io_split_vertices *split; // [frame]; null until it tears
    sup_topology topology;    // in the latest frame
    size_t counted_vertices;  // by the budget
} io_body_take;

// `index` is one of the scene's bodies.
bool io_take_begin(io_body_take *take, const io_scene *scene, uint32_t index,
                   io_recording *recording, sup_error *error);

// Fails if tears take the recording past its budget.
bool io_take_frame(io_body_take *take, uint32_t frame, io_budget *budget, sup_error *error);

// Gives the body as the recording lists it.
void io_take_finish(io_body_take *take, io_recorded_body *body);

#endif
