// Parts of the world: an emitter's `region`, and where an event happens.
#ifndef IO_SCENE_EMITTERS_ZONES_H
#define IO_SCENE_EMITTERS_ZONES_H

#include "io/scene/emitters/draft.h"

// A polygon's points are in the reader's arena.
void scene_read_zone(scene_reader *reader, const scene_value *value, sup_zone *zone);

scene_draft_reader scene_read_region;

#endif
