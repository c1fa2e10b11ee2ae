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

static inline bool emitter_has_burst_to_leave(const sup_live_emitter *emitter) {
    return emitter->state.tally.asked > 0 && emitter->own.def.space == SUP_SPACE_WORLD;
}

// Its mount has teleported. A burst that the host has asked for is born where it stood.
void sup_emitter_jump(sup_live_emitter *emitter, const sup_jump *jump);

// For one with a callback.
void sup_emitter_call_back(sup_live_emitter *emitter);

// Empties it, and has it wait to start by playing to `goal` on its clock.
void sup_emitter_rewind(sup_live_emitter *emitter, int64_t goal);

// Starts a list, by `next_starting`, of those that wait. They spawn only into each other meanwhile.
void sup_emitters_start(sup_live_emitter *first, const sup_particle_world *world);

uint64_t sup_emitter_hash(const sup_live_emitter *emitter, uint64_t hash);

#endif
