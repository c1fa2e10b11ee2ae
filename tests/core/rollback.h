// The property that snapshots must have, for the quick tests and the slow ones.
#ifndef TESTS_CORE_ROLLBACK_H
#define TESTS_CORE_ROLLBACK_H

#include "stages.h"

typedef struct saved {
    void *bytes; // the caller frees these
    size_t size;
} saved;

saved save(sup_world *world);

// Plays a stage for that many frames of random length, meddling between them. Then, `jumps` times,
// plays another future, restores a moment from before or after, and plays on from it. All that can
// be read must be as it was. Every other jump is in a second world, which for an even seed has the
// scalar kernels.
void assert_rollback(stage_kind kind, uint64_t seed, int frames, int jumps);

#endif
