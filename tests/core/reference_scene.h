// A scene that runs every kernel, for comparing builds. Plain C, so that it builds for wasm too.
#ifndef TESTS_CORE_REFERENCE_SCENE_H
#define TESTS_CORE_REFERENCE_SCENE_H

#include <supple/supple.h>

// Covers the state at every update, and all that is read out. `scheduler` may be null.
// The large scene has a finer cape and more substeps. Returns 0 if a call fails.
uint64_t reference_scene_hash(sup_isa isa, const sup_scheduler *scheduler, bool large);

#endif
