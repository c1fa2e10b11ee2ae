// Copies a scene's world into a recording.
#ifndef IO_BAKE_RECORDER_H
#define IO_BAKE_RECORDER_H

#include "io/scene/scene.h"

// Makes room for every frame, or fails if that is more than this process can count on.
bool io_recording_begin(const io_scene *scene, io_recording *recording, sup_error *error);

// Keeps the world as it stands, as frame `frame` at `time` seconds.
bool io_record_frame(const io_scene *scene, uint32_t frame, double time, io_recording *recording,
                     sup_error *error);

// After the last frame.
void io_recording_finish(io_recording *recording);

#endif
