// The chains of the reference scene: a skirt, and the same skeleton as VRM spring bones.
#ifndef TESTS_CORE_REFERENCE_CHAINS_H
#define TESTS_CORE_REFERENCE_CHAINS_H

#include <supple/supple.h>

enum { REFERENCE_JOINTS = 64 };

// Returns the number of calls that failed.
int reference_chains_add(sup_world *world, sup_node root, sup_chain_asset *assets[2],
                         sup_chain chains[2]);

#endif
