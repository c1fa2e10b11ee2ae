// Keeps a chain from colliding with the skin that it moves, which would push it for ever.
#ifndef IO_SCENE_CHAIN_COLLIDERS_H
#define IO_SCENE_CHAIN_COLLIDERS_H

#include "io/scene/loader.h"

// Takes such colliders out of those that `def` touches, with a warning. The joints must already
// be marked as swinging in `entry`.
void scene_drop_own_skins(scene_loader *loader, const scene_value *entry, sup_chain_def *def);

#endif
