// Moves particles through a step, or from the latest one to the clock.
#ifndef SUP_PARTICLES_HOP_H
#define SUP_PARTICLES_HOP_H

#include "particles/emitter.h"

typedef struct sup_hopping {
    const sup_live_emitter *emitter;
    const sup_particle_world *world;
    sup_dvec3 origin;
    sup_hop hop;
    sup_ahead after; // what this thread moves next
} sup_hopping;

static inline sup_hopping hopping_along(const sup_live_emitter *emitter,
                                        const sup_particle_world *world, const sup_leg *leg,
                                        float seconds) {
    return (sup_hopping){
        emitter, world, emitter->state.origin,
        .hop = {seconds, life_slack(world),
                .centers = {v3_lerp(leg->places[0], leg->places[1], 0.5F), leg->places[1]}}};
}

// Picks those that are dead at the end of it.
void sup_hop_block(const sup_hopping *hopping, const sup_block_of *block, sup_picks *dead);

// Moves those of the emitter's pool from `first` on. Unless it has events to see them first, the
// dead are removed.
void sup_hop_pool(sup_live_emitter *emitter, const sup_hopping *hopping, uint32_t first);

// Picks those outside the region of their state, in the states whose region kills or else hides.
void sup_pick_clipped(const sup_live_emitter *emitter, const sup_block_of *block, sup_dvec3 origin,
                      bool kills, sup_picks *outside);

// Fills the looks that `wanted` asks for, for every state.
void sup_look_at(const sup_live_emitter *emitter, const sup_block_of *block, sup_look_job wanted,
                 sup_looks *looks);

#endif
