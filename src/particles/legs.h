// Follows the emitter's own motion, and keeps its particles' origin near to it.
#ifndef SUP_PARTICLES_LEGS_H
#define SUP_PARTICLES_LEGS_H

#include "particles/emitter.h"

// Its mount's matrix. One that scales upon scales have overflowed is taken for one that hides.
sup_matrix sup_leg_mount(const sup_live_emitter *emitter);

// At rest where its mount is, with that as its origin.
void sup_leg_restart(sup_live_emitter *emitter);

// Goes on to where its mount is at the end of a step. Particles in local space go with it.
void sup_leg_advance(sup_live_emitter *emitter, const sup_particle_world *world);

// From the latest step to where its mount is at the clock.
sup_leg sup_leg_to_clock(const sup_live_emitter *emitter, const sup_particle_world *world);

// Moves the origin, if that is far from the anchor, so that floats stay fine enough.
void sup_leg_keep_near(sup_live_emitter *emitter);

// One that goes nowhere from where it now is.
sup_leg sup_leg_stay(sup_live_emitter *emitter);

void sup_leg_jump(sup_live_emitter *emitter, const sup_jump *jump);

// What takes particles in local space to its mount as that now stands. False if nothing does.
bool sup_leg_turn(const sup_live_emitter *emitter, sup_matrix *turn);

static inline float scale_of_emitter(const sup_matrix *matrix) {
    sup_vec3 scales = matrix_scales(matrix);
    return min_f((scales.x + scales.y + scales.z) / 3, 1e6F);
}

#endif
