// Worlds for tests of snapshots, a host that meddles with them at random, and all that it can read.
#ifndef TESTS_CORE_STAGES_H
#define TESTS_CORE_STAGES_H

#include "ledger.h"
#include "reference_scene.h"
#include "rig.h"

typedef enum stage_kind {
    STAGE_REFERENCE,
    STAGE_WRECKAGE, // things tear, break and dent
    STAGE_PARADE,   // clips, skins, chains and particles
    STAGE_BEDROOM,  // things sleep
    STAGE_KINDS
} stage_kind;

enum { STAGE_ROOM = 12 };

// Each list ends at its first zeroed handle.
typedef struct stage {
    sup_world *world;
    reference_scene owned; // for its assets
    sup_node nodes[STAGE_ROOM];
    sup_soft_body bodies[STAGE_ROOM];
    sup_collider colliders[STAGE_ROOM];
    sup_connector connectors[STAGE_ROOM];
    sup_chain chains[STAGE_ROOM];
    sup_jiggle jiggles[STAGE_ROOM];
    sup_deformer deformers[STAGE_ROOM];
    sup_emitter emitters[STAGE_ROOM];
    sup_grab grab;
    sup_collider blanket;  // which deforms
    sup_soft_body shaped;  // which has rest shapes
    sup_force_field field; // which can be set
} stage;

// `book` may be null, and is not used by the reference scene.
stage stage_make_for(stage_kind kind, ledger *book, sup_isa isa);

static inline stage stage_make(stage_kind kind, ledger *book) {
    return stage_make_for(kind, book, SUP_ISA_AUTO);
}

void stage_free(stage *s);

// Makes a few calls, which follow from the seed alone. They make and destroy nothing.
void stage_meddle(const stage *s, uint64_t seed);

// Digests of the world's hash and clock, and then of each kind of object.
typedef struct sight {
    uint64_t world, nodes, bodies[STAGE_ROOM], contacts, colliders, connectors, chains, meshes,
        particles;
} sight;

sight stage_look(const stage *s);

#endif
