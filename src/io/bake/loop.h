// Makes a bake's last frame meet its first, by fading its end into the lead-in: the frames that
// came before frame 0. Each frame is then a mean of two that were simulated, so nothing stretches
// or sinks through a floor, as it would if the gap were spread over the frames.
#ifndef IO_BAKE_LOOP_H
#define IO_BAKE_LOOP_H

#include "io/bake/recorder.h"

// How many frames the lead-in has: one for each of the bake's last. 0 if it does not loop.
uint32_t io_lead_in_frames(const io_scene *scene);

// Both have all their frames, and are not finished. Warns of what cannot loop well.
void io_close_loop(io_recorder *bake, const io_recorder *lead_in, const io_log *log);

#endif
