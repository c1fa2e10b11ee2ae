// Counts what emitters will ask for against the scene's limits, before any is made.
#ifndef IO_SCENE_EMITTERS_DEMAND_H
#define IO_SCENE_EMITTERS_DEMAND_H

#include "io/scene/emitters/item.h"

// Once every item is read.
bool scene_tally_emitters(const scene_emitter_items *list);

#endif
