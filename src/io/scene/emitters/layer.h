// Lays the keys of one object over a draft.
#ifndef IO_SCENE_EMITTERS_LAYER_H
#define IO_SCENE_EMITTERS_LAYER_H

#include "io/scene/emitters/draft.h"

// All but what says which emitter it is, its `states` and its `events`. Returns false if `object`
// is no object.
bool scene_read_layer(scene_draft *draft, const scene_value *object);

#endif
