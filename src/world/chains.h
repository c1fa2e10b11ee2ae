// The chains' part in the work of a world.
#ifndef SUP_WORLD_CHAINS_H
#define SUP_WORLD_CHAINS_H

#include "chain/chain.h"
#include "world/world.h"

// As at the clock's time.
sup_chain_world sup_world_for_chains(const sup_world *world);

void sup_chains_begin_update(sup_world *world, float dt);

// For nodes that are posed `progress` of the way through the update. It turns those that swing.
void sup_chains_step(sup_world *world, double progress);

// Turns them again after they were posed between steps.
void sup_chains_turn_nodes(sup_world *world);

// Before the nodes are put to sleep.
void sup_chains_end_update(sup_world *world, bool ends_on_step);

void sup_chains_teleport(sup_world *world, const sup_jump *jump);

void sup_chains_shift_origin(sup_world *world, sup_dvec3 origin);

// Starts again, once the nodes above it are where the host has sent them.
void sup_world_reset_chain(sup_world *world, sup_live_chain *chain);

void sup_world_free_chains(sup_world *world);

#endif
