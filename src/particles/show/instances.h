// Writes particles to the caller's buffers.
#ifndef SUP_PARTICLES_SHOW_INSTANCES_H
#define SUP_PARTICLES_SHOW_INSTANCES_H

#include "particles/show/sight.h"

// What it takes to fill those buffers.
sup_sight_wish sup_wish_for(const sup_particle_buffers *buffers, uint32_t states);

// Writes `count` of those shown, from the `first`, to the buffers from `at` on.
void sup_write_instances(const sup_sight *sight, uint32_t first, uint32_t count, sup_dvec3 origin,
                         const sup_particle_buffers *to, uint32_t at);

void sup_put_instance(const sup_particle *particle, const sup_particle_buffers *to, uint32_t at);

#endif
