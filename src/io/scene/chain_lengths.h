// Warns of a chain's lengths that were written in metres for a model in smaller units.
#ifndef IO_SCENE_CHAIN_LENGTHS_H
#define IO_SCENE_CHAIN_LENGTHS_H

#include "io/scene/loader.h"

// `base` is the node in whose space they are, or IO_NONE.
void scene_review_chain_lengths(scene_loader *loader, const scene_value *entry, uint32_t base);

#endif
