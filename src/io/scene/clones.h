// A soft body's `clones` key: where they stand, and what each is a copy of.
#ifndef IO_SCENE_CLONES_H
#define IO_SCENE_CLONES_H

#include "io/scene/maps.h"

// Sets the body's `clone_mesh`. After an error, the result's `mesh` is null.
scene_map_target scene_read_clones(scene_loader *loader, const scene_value *entry,
                                   io_scene_body *body);

#endif
