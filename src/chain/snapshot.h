// The state of a chain in a snapshot.
#ifndef SUP_CHAIN_SNAPSHOT_H
#define SUP_CHAIN_SNAPSHOT_H

#include "chain/chain.h"
#include "core/stream.h"

// Before it loads one that had a pose of its own, it must have one too.
void sup_chain_stream(sup_stream *s, sup_live_chain *chain);

#endif
