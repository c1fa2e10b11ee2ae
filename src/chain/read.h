// What a chain shows at the clock's time.
#ifndef SUP_CHAIN_READ_H
#define SUP_CHAIN_READ_H

#include "chain/chain.h"

// Each joint's rotation: its latest swing, carried on to the clock, on its pose as it now is.
void sup_chain_show(const sup_live_chain *chain, const sup_chain_world *world,
                    sup_buffer rotations);

// The same, and it prefetches for the one to be shown next, which may be null.
void sup_chain_show_before(const sup_live_chain *chain, const sup_chain_world *world,
                           sup_buffer rotations, const sup_live_chain *next,
                           sup_buffer next_rotations);

void sup_chain_show_matrices(const sup_live_chain *chain, const sup_chain_world *world,
                             sup_matrix *matrices);

// Either may be null.
sup_status sup_chain_show_bones(const sup_live_chain *chain, const sup_chain_world *world,
                                sup_bone *bones, sup_bone *links, sup_error *error);

// Of a cell's bone, with the skeleton at rest.
float sup_chain_radius(const sup_live_chain *chain, uint32_t cell);

sup_chain_stats sup_chain_measure(const sup_live_chain *chain, const sup_chain_world *world);

#endif
