// One small object of every kind, on a walker that loops for ever in a gusty wind.
#ifndef TESTS_CORE_PARADE_H
#define TESTS_CORE_PARADE_H

#include "ledger.h"
#include "rig.h"

enum { CAPE, BALL, ROPE, CRATE, BEADS, PARADE_BODIES };
enum { PARADE_JOINTS = 4, PARADE_VERTICES = 9 }; // of each chain; of the jiggle and the deformer

// In steps: 0.8 s and 1.2 s, neither of which is exact in a float.
enum { CLIP_STEPS = 48, KEY_STEPS = 72 };

#define PARADE_SPEED 1.5F // m/s along its path
#define PARADE_BONE 0.1F  // m
#define PARADE_RATE 37    // births a second

typedef struct parade {
    ledger book;
    sup_world *world;
    sup_node walker; // on a closed path
    sup_node hip;    // below that, under a looping clip
    sup_node lamp;   // which that clip makes hop, by step keys
    sup_clip clip;
    sup_collider belly; // whose radius has looping keys
    rig bodies[PARADE_BODIES];
    sup_chain_asset *skeletons[2];
    sup_chain chains[2]; // the second is of VRM springs
    sup_jiggle jiggle;
    sup_deformer deformer;
    sup_emitter smoke, sparks; // each particle of the first spawns one of the second as it dies
} parade;

// Makes it in a world that has already taken `first_step` steps.
void parade_start(parade *p, uint64_t first_step);
void parade_free(parade *p);

#endif
