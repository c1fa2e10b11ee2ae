// Tests particles, and changes their state, ends them, or gives them children.
#ifndef SUP_PARTICLES_EVENTS_H
#define SUP_PARTICLES_EVENTS_H

#include "particles/emitter.h"

// For those that were there before the step, which have moved. Removes the dead. Newborns wait a
// step to be tested, so emitters that spawn each other take one generation a step.
void sup_fire_events(sup_live_emitter *emitter, const sup_particle_world *world);

// When and where in its life something happened to a particle.
typedef struct sup_occasion {
    float age;
    sup_vec3 place;
    bool is_touch;
} sup_occasion;

void sup_enter_state(sup_live_emitter *emitter, uint32_t at, uint32_t state,
                     const sup_occasion *when);

// The seed of what happens to it at that age. Its twin in another period gets the same.
static inline uint32_t occasion_seed(const sup_live_emitter *emitter, uint32_t at, uint32_t what,
                                     float age) {
    uint32_t steps = (uint32_t)min_d(max_f(age, 0) / emitter->step + 0.37, 4e9);
    return seed_of(seed_of(SUP_UINT(&emitter->swarm, SUP_SEED, at), what), steps);
}

#endif
