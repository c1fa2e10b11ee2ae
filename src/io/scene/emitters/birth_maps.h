// Maps on the mesh that an emitter emits from.
#ifndef IO_SCENE_EMITTERS_BIRTH_MAPS_H
#define IO_SCENE_EMITTERS_BIRTH_MAPS_H

#include "io/scene/emitters/draft.h"

// Reads any `from` and `map` of the key `value` into the draft, whose `map` this is. Returns what
// is left to read as an ordinary value: `value` itself, its `to`, or null.
const scene_value *scene_read_birth_map(scene_draft *draft, const scene_value *value,
                                        sup_birth_map *map);

#endif
