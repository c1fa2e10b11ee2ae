// The nodes of an `inertia` object. Its numbers are parameters of the def that has it.
#ifndef IO_SCENE_INERTIA_H
#define IO_SCENE_INERTIA_H

#include "io/scene/loader.h"
#include <supple/inertia.h>

// Reads them from the `entry` of an object that hangs from `node`, which may be IO_NONE.
void scene_read_inertia(scene_loader *loader, const scene_value *entry, uint32_t node,
                        sup_inertia *inertia);

#endif
