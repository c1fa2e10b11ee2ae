// An emitter's part in a step: first every emitter moves, then each acts, and then each calls back.
#ifndef SUP_PARTICLES_STEP_H
#define SUP_PARTICLES_STEP_H

#include "particles/emitter.h"

// It writes nothing outside the emitter. One without events also has its deaths and births here.
// `next` is the one that this thread moves afterwards, or null.
void sup_emitter_move(sup_live_emitter *emitter, const sup_particle_world *world,
                      const sup_live_emitter *next);

// For one with events: fires them, removes its dead and has its births. It adds to other emitters.
void sup_emitter_act(sup_live_emitter *emitter, const sup_particle_world *world);

// For one with a callback.
void sup_emitter_call_back(sup_live_emitter *emitter);

// Empties it, and has it wait to start by playing to `goal` on its clock.
void sup_emitter_rewind(sup_live_emitter *emitter, int64_t goal);

// Starts a list, by `next_starting`, of those that wait. They spawn only into each other meanwhile.
void sup_emitters_start(sup_live_emitter *first, const sup_particle_world *world);

uint64_t sup_emitter_hash(const sup_live_emitter *emitter, uint64_t hash);

#endif
