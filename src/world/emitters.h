// What the world does with its emitters.
#ifndef SUP_WORLD_EMITTERS_H
#define SUP_WORLD_EMITTERS_H

#include "particles/emitter.h"
#include "world/world.h"

sup_status sup_world_find_emitter(sup_world *world, sup_emitter handle, sup_live_emitter **emitter,
                                  sup_error *error);

sup_particle_world sup_world_for_particles(sup_world *world, sup_collider_span span);

// Has it start again at the next step or read, and play to `goal` on its clock.
void sup_world_rewind_emitter(sup_world *world, sup_live_emitter *emitter, int64_t goal);

// Starts those that wait, unless a seek has gone back to before they were made.
void sup_world_start_emitters(sup_world *world);

// `steps_left` follow this one in the host's update.
void sup_emitters_step(sup_world *world, uint32_t steps_left);

void sup_emitters_shift_origin(sup_world *world, sup_dvec3 origin);
void sup_world_free_emitters(sup_world *world);

#endif
