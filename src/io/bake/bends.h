// A deformer has no state, so it is played from a recording's nodes once they are final. That binds
// it in frame 0 despite a preroll, and keeps it on its targets where a loop fades them.
#ifndef IO_BAKE_BENDS_H
#define IO_BAKE_BENDS_H

#include "io/output/recording.h"
#include "io/support/report.h"

// Fills the positions and normals of every frame of `body`, which has a `bending`.
bool io_play_bending(const io_recording *recording, const io_recorded_body *body, sup_error *error);

void io_warn_of_idle_bendings(const io_recording *recording, const io_log *log);

#endif
