// The jiggles' part in the work of a world.
#ifndef SUP_WORLD_JIGGLES_H
#define SUP_WORLD_JIGGLES_H

#include "jiggle/jiggle.h"
#include "world/world.h"

// As at the clock's time.
sup_jiggle_world sup_world_for_jiggles(const sup_world *world);

// Also brings the nodes up to date.
sup_status sup_world_find_jiggle(sup_world *world, sup_jiggle handle, sup_live_jiggle **jiggle,
                                 sup_error *error);

void sup_jiggles_begin_update(sup_world *world, float dt);
void sup_jiggles_step(sup_world *world, bool ends_update);
void sup_jiggles_end_update(sup_world *world);
void sup_jiggles_teleport(sup_world *world, const sup_jump *jump);
void sup_jiggles_shift_origin(sup_world *world, sup_dvec3 origin);

// Starts again, once the nodes above it are where the host has sent them.
void sup_world_reset_jiggle(sup_live_jiggle *jiggle);

void sup_world_free_jiggles(sup_world *world);

#endif
