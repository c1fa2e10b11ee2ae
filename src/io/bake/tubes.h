// A line has no surface of its own, so it is drawn and exported as a tube with rounded ends.
#ifndef IO_BAKE_TUBES_H
#define IO_BAKE_TUBES_H

#include "io/output/recording.h"

size_t io_tube_vertex_count(const io_mesh *lines);

// The same if its segments were `ends`, as they are after a tear.
size_t io_torn_tube_vertex_count(const io_mesh *lines, const uint32_t *ends);

// Replaces a recorded body of lines by the tubes round them, and keeps it as their `axis`. `whole`
// is its mesh before any tear.
void io_wrap_in_tubes(io_recording *recording, io_recorded_body *body, const io_mesh *whole,
                      float radius);

#endif
