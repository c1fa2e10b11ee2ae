// Groups the bodies that act on each other, and steps each group.
#ifndef SUP_WORLD_ISLANDS_H
#define SUP_WORLD_ISLANDS_H

#include "world/world.h"

// An island's leader is its earliest body, and its lists are in the order that things were made.
void sup_islands_find(sup_world *world);

// Touches nothing outside the island.
void sup_island_step(sup_live_body *leader, const sup_surroundings *world);

#endif
