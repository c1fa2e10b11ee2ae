// Steps the islands, on the host's threads.
#ifndef SUP_WORLD_BODY_STEPS_H
#define SUP_WORLD_BODY_STEPS_H

#include "world/world.h"

// For islands that have been found. Each goes to one thread, but one that is much of the world's
// work is stepped by this thread, which shares out the work within it.
void sup_bodies_step(sup_world *world, const sup_surroundings *surroundings);

#endif
