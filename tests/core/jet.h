// A world with an emitter in it.
#ifndef TESTS_CORE_JET_H
#define TESTS_CORE_JET_H

#include "rig.h"

typedef struct jet {
    sup_world *world;
    bool is_guest;
    sup_emitter_def def; // to change before jet_start()
    sup_burst burst;
    sup_emitter emitter;
    sup_particle *particles; // as last read, oldest first
    uint32_t count;
} jet;

#define ONLY(value) ((sup_range){value, value})

#define EACH_PARTICLE(j)                                                                           \
    for (const sup_particle *p = (j).particles; p < (j).particles + (j).count; p++)

// Weightless, living 100 s, and with that many born at time 0. The world's `def` may be null.
jet jet_make(const sup_world_def *def, uint32_t burst);

// The same in the first one's world.
jet jet_beside(const jet *first, uint32_t burst);

void jet_free(jet *j);

// All three read it afterwards.
void jet_start(jet *j);
void jet_update(jet *j, double dt);
void jet_run(jet *j, double seconds);

void jet_read(jet *j);
void jet_move(jet *j, sup_transform transform);
sup_emitter_stats jet_stats(const jet *j);
sup_collider jet_add_floor(jet *j, float friction);

#endif
