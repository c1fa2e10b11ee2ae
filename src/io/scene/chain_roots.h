// Finds the bones that an item of `chains` swings.
#ifndef IO_SCENE_CHAIN_ROOTS_H
#define IO_SCENE_CHAIN_ROOTS_H

#include "io/scene/skeleton.h"

// Reads `roots` and `node`. Makes their skeleton, and gives `asset`, whose `links` is set, its
// roots. Returns false if there are none, as after an error.
bool scene_read_roots(scene_loader *loader, const scene_value *entry, scene_skeleton *skeleton,
                      sup_chain_asset_def *asset);

#endif
