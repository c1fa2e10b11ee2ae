// Gives a particle its first place, velocity and life.
#ifndef SUP_PARTICLES_BIRTH_H
#define SUP_PARTICLES_BIRTH_H

#include "particles/schedule.h"

// Where and when one is born.
typedef struct sup_site {
    sup_vec3 place;       // of the emitter or the parent, from the origin
    const sup_vec3 *axes; // three
    sup_vec3 velocity;    // that it inherits
    sup_vec3 heading;     // of the emitter or the parent, or 0
    sup_vec3 tint;
    float age; // s at the start of the hop that will first move it; below 0 if it is born in that
    uint32_t seed, birth, strand;
} sup_site;

void sup_give_birth(const sup_live_emitter *emitter, const sup_site *site, const sup_swarm *swarm,
                    uint32_t at);

// Some or all of a run of births, evenly taken, along a leg that takes `seconds`.
typedef struct sup_litter {
    const sup_run *run;
    const sup_leg *leg;
    float seconds;
    uint32_t count;
    uint32_t first_birth;
} sup_litter;

// Writes those from `first` up to `end` of the litter to the swarm, starting at `at`.
void sup_bear_litter(const sup_live_emitter *emitter, const sup_litter *litter, uint32_t first,
                     uint32_t end, const sup_swarm *swarm, uint32_t at);

// Takes room at the end of its pool for as many of `wanted` as fit, and counts the rest as dropped.
// The caller fills it from `state.count` on, and then adds them to that and to `state.born`.
uint32_t sup_take_room(sup_live_emitter *emitter, double wanted);

// A random unit vector within the spread.
sup_vec3 sup_launch_direction(const sup_launch *launch, sup_dice *dice);

// Turns from the flight's `across` to that vector, about its axis.
float sup_heading_of(const sup_flight *flight, sup_vec3 way);

#endif
