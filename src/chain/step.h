// A chain's step. The two kinds return false if a number is no longer finite.
#ifndef SUP_CHAIN_STEP_H
#define SUP_CHAIN_STEP_H

#include "chain/chain.h"

// Leaves the rotations of its nodes in `shown`. It writes nothing outside the chain.
// `next` is the one that this thread steps afterwards, or null.
void sup_chain_step(sup_live_chain *chain, const sup_chain_world *world,
                    const sup_live_chain *next);

bool sup_chain_swing(sup_live_chain *chain, sup_chain_job *job, const sup_felt *felt,
                     const sup_chain_world *world);
bool sup_chain_tick(sup_live_chain *chain, sup_chain_job *job, double time);

#endif
