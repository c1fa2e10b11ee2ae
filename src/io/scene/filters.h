// The keys that say what touches what.
#ifndef IO_SCENE_FILTERS_H
#define IO_SCENE_FILTERS_H

#include "io/scene/loader.h"

// Reads the `collides_with` of a collider or a body, as a bit for each layer.
void scene_read_layers(scene_reader *reader, const scene_value *entry, uint32_t *layers);

// Reads a body's `colliders`. The list is in the reader's arena.
void scene_read_collider_list(scene_loader *loader, const scene_value *entry,
                              sup_soft_body_def *def);

#endif
