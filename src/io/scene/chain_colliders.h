// A chain passes through a skin that it moves, which users would not expect.
#ifndef IO_SCENE_CHAIN_COLLIDERS_H
#define IO_SCENE_CHAIN_COLLIDERS_H

#include "io/scene/loader.h"

// The joints must already be marked as swinging in `entry`.
void scene_warn_of_own_skins(scene_loader *loader, const scene_value *entry,
                             const sup_chain_def *def);

#endif
