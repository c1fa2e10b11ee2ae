// Loads and plays what a reader has accepted, since a bad index may do no harm until then.
#ifndef TESTS_FUZZ_PLAYING_H
#define TESTS_FUZZ_PLAYING_H

#include "io/scene/scene.h"

// A valid file may ask for gigabytes, so the core gets a cap. Blocks have no slack to overrun into.
typedef struct allowance {
    size_t most, held;
    bool is_passed;
} allowance;

#define WORLD_BYTES ((size_t)4 << 20)

sup_allocator allocator_within(allowance *room);

// Counts errors in `*count`.
io_log error_counter(uint32_t *count);

// If it loads, cooks it, loads the result and runs two steps. `text` is null for the
// file's own.
void play_scene(const char *path, const char *text);

#endif
