// Memory for the work of a step, which a world's chains take turns in.
#ifndef SUP_CHAIN_ROOMS_H
#define SUP_CHAIN_ROOMS_H

#include "chain/chain.h"

// Zeroed, it has none.
typedef struct sup_chain_rooms {
    sup_pool pool;
    char *memory;
    size_t size; // of each
    uint32_t count;
} sup_chain_rooms;

// Makes sure of room for a chain, and for up to `at_once` chains to step together. A large chain
// gets a room of its own, so that it does not make them all large.
sup_status sup_chain_rooms_reserve(sup_chain_rooms *rooms, sup_live_chain *chain, uint32_t at_once,
                                   sup_error *error);

// Points the chain at that room, which nothing else may use until its step ends.
void sup_chain_rooms_enter(const sup_chain_rooms *rooms, uint32_t index, sup_live_chain *chain);

#endif
