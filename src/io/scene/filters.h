// The keys that say what touches what.
#ifndef IO_SCENE_FILTERS_H
#define IO_SCENE_FILTERS_H

#include "io/scene/loader.h"

// Reads the `collides_with` of a collider or an object, as a bit for each layer.
void scene_read_layers(scene_reader *reader, const scene_value *entry, uint32_t *layers);

// Reads an object's `colliders` into the reader's arena. Null if it has no such key.
const sup_collider *scene_read_collider_list(scene_loader *loader, const scene_value *entry,
                                             uint32_t *count);

#endif
