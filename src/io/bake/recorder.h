// Copies a scene's world into a recording.
#ifndef IO_BAKE_RECORDER_H
#define IO_BAKE_RECORDER_H

#include "io/bake/take.h"

typedef struct io_recorder {
    const io_scene *scene;
    io_recording *recording;
    uint32_t object; // only the emitters that an output of it holds get particles
    io_budget budget;
    io_body_take *takes; // [body]
} io_recorder;

// Makes room for every frame in `recording`, which has only its spill and `lacks_normals` yet, or
// fails if that is too much. Either way, call io_recorder_free(), which leaves the recording.
bool io_recorder_begin(io_recorder *recorder, const io_scene *scene, uint32_t object,
                       io_recording *recording, sup_error *error);

// Keeps the world as it stands, as frame `frame` at `time` seconds.
bool io_record_frame(io_recorder *recorder, uint32_t frame, double time, sup_error *error);

// Keeps the nodes as they stand, as the recording's `outset`.
bool io_record_outset(const io_scene *scene, io_recording *recording, sup_error *error);

// After the last frame.
bool io_recorder_finish(io_recorder *recorder, sup_error *error);

void io_recorder_free(io_recorder *recorder);

#endif
