// A scene that runs every kernel, for comparing builds. Plain C, so that it builds for wasm too.
#ifndef TESTS_CORE_REFERENCE_SCENE_H
#define TESTS_CORE_REFERENCE_SCENE_H

#include "reference_particles.h"

enum { REFERENCE_BODIES = 8 };

typedef struct reference_scene {
    sup_world *world;
    sup_node root;
    sup_soft_body bodies[REFERENCE_BODIES];
    sup_soft_asset *assets[2];
    sup_chain chains[2];
    sup_chain_asset *chain_assets[2];
    sup_jiggle jiggle;
    sup_deformer deformers[2];
    sup_emitter emitters[REFERENCE_EMITTERS];
    sup_fitted_capsule fitted;
    bool large;
    int failures;
} reference_scene;

// Its `failures` counts the calls that failed.
reference_scene reference_scene_make(sup_isa isa, const sup_scheduler *scheduler, bool large);
void reference_scene_free(reference_scene *s);

// Covers the state at every update, and all that is read out. `scheduler` may be null.
// The large scene has a finer cape and more substeps. Returns 0 if a call fails.
uint64_t reference_scene_hash(sup_isa isa, const sup_scheduler *scheduler, bool large);

#endif
