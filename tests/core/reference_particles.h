// The emitters of the reference scene, which between them use every kernel.
#ifndef TESTS_CORE_REFERENCE_PARTICLES_H
#define TESTS_CORE_REFERENCE_PARTICLES_H

#include <supple/supple.h>

enum { REFERENCE_EMITTERS = 3, REFERENCE_PARTICLES = 70 };

typedef struct reference_swarm {
    sup_particle particles[REFERENCE_PARTICLES];
    float corners[4 * REFERENCE_PARTICLES][3];
} reference_swarm;

// Both return the number of calls that failed.
int reference_emitters_add(sup_world *world, sup_node root,
                           sup_emitter emitters[REFERENCE_EMITTERS]);
int reference_emitter_read(sup_world *world, sup_emitter emitter, reference_swarm *swarm);

#endif
