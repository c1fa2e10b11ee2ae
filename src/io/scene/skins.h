// Meshes that the world poses at every step.
#ifndef IO_SCENE_SKINS_H
#define IO_SCENE_SKINS_H

#include "io/scene/loader.h"

// Poses `mesh` by the skin and the morph weights of `node`, in its space. An error is at `value`.
bool scene_create_skin(scene_loader *loader, const scene_value *value, uint32_t node,
                       const sup_skinned_mesh *mesh, sup_skin *handle);

#endif
