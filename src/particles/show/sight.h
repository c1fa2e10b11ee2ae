// An emitter's particles as they show at the clock, a block at a time.
#ifndef SUP_PARTICLES_SHOW_SIGHT_H
#define SUP_PARTICLES_SHOW_SIGHT_H

#include "particles/emitter.h"

typedef struct sup_sight {
    const sup_live_emitter *emitter;
    sup_block_of block;
    sup_dvec3 origin;
    sup_vec3 velocity; // that adds to theirs
    uint32_t count;
    uint8_t shown[SUP_BLOCK]; // from the block's base, rising
    sup_looks looks;
} sup_sight;

// Returns whether it wants more.
typedef bool sup_sight_visitor(void *user, const sup_sight *sight);

typedef struct sup_sight_wish {
    uint32_t states; // a bit for each
    bool wants_velocities, wants_looks;
    sup_look_job looks;
} sup_sight_wish;

// It changes nothing. Those born since the latest step are there, as the next will bear them.
void sup_sight_all(const sup_live_emitter *emitter, const sup_particle_world *world,
                   sup_sight_wish wish, sup_sight_visitor *visit, void *user);

// The same in parts. The first is for a run of the pool that starts a block, and returns how many
// are alive. The second is for those born since the latest step, and takes the sum of that.
uint32_t sup_sight_pool(const sup_live_emitter *emitter, const sup_particle_world *world,
                        sup_sight_wish wish, uint32_t first, uint32_t end, sup_sight_visitor *visit,
                        void *user);
void sup_sight_newborn(const sup_live_emitter *emitter, const sup_particle_world *world,
                       sup_sight_wish wish, uint32_t alive, sup_sight_visitor *visit, void *user);

typedef struct sup_sight_tally {
    uint32_t shown, alive;
} sup_sight_tally;

// What sup_sight_pool() will find.
sup_sight_tally sup_sight_count(const sup_live_emitter *emitter, const sup_particle_world *world,
                                uint32_t states, uint32_t first, uint32_t end);

// No more than this many show.
uint32_t sup_sight_most(const sup_live_emitter *emitter, const sup_particle_world *world);

#endif
