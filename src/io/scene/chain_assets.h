// Cooks each of a scene's chain assets once.
#ifndef IO_SCENE_CHAIN_ASSETS_H
#define IO_SCENE_CHAIN_ASSETS_H

#include "io/scene/loader.h"

// The scene owns it. Null after an error, which blames `value`.
const sup_chain_asset *scene_chain_asset(scene_loader *loader, const scene_value *value,
                                         const sup_chain_asset_def *def);

#endif
