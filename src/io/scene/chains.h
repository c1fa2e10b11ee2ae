// The items of a scene's `chains`.
#ifndef IO_SCENE_CHAINS_H
#define IO_SCENE_CHAINS_H

#include "io/scene/skeleton.h"

struct sup_chain_asset_def;

// Makes a chain that turns the skeleton's nodes, with the `name` and the parameters that `entry`
// gives, and adds it to the scene. `asset` needs only its roots or its VRM data; equal assets are
// cooked once. Outputs list the joints at and below those that swing, so the skeleton should hold
// the nodes at their tails too. Returns false after an error.
bool scene_add_chain(scene_loader *loader, const scene_value *entry, const char *default_name,
                     const scene_skeleton *skeleton, const struct sup_chain_asset_def *asset);

#endif
