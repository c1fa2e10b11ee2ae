// Starts a chain, and moves it as a whole: by inertia's carry, a teleport or a change of scale.
#ifndef SUP_CHAIN_CARRY_H
#define SUP_CHAIN_CARRY_H

#include "chain/chain.h"

// At rest in its animated pose, at the step that ends at `time`.
void sup_chain_restart(sup_live_chain *chain, double time);

// Puts a chain that has no swing in its pose, moving at `rate` times the way there.
void sup_chain_lay(sup_live_chain *chain, double time, float rate);

void sup_chain_jump(sup_live_chain *chain, const sup_jump *jump);

// For a step whose supports of the first generation are `frames`, about the holder.
sup_felt sup_chain_carry(sup_live_chain *chain, sup_frames frames, const sup_chain_world *world);

// The mean of the heads of the first generation.
sup_vec3 sup_chain_center(const sup_live_chain *chain, sup_frames frames);

// Before the steps of an update, which would each see only a part of one.
void sup_chain_watch_for_jumps(sup_live_chain *chain, float dt);

#endif
