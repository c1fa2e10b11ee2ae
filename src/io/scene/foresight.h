// Refuses a scene that is sure to pass a limit, before the slow work of making its objects.
#ifndef IO_SCENE_FORESIGHT_H
#define IO_SCENE_FORESIGHT_H

#include "io/scene/loader.h"

// By the lengths of its lists, and the sizes of its shapes.
bool scene_foresee_items(scene_loader *loader);

// Once its nodes are read: by the meshes that its objects take.
bool scene_foresee_meshes(scene_loader *loader);

#endif
