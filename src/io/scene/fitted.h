// The `fit` collider: capsules fitted to a model's bones.
#ifndef IO_SCENE_FITTED_H
#define IO_SCENE_FITTED_H

#include "io/scene/loader.h"

// The capsules for the `fit` of the collider `entry`, whose node is `top`. Each one's `joint` is a
// node of the stage. They are in the reader's arena; there are none after an error.
const sup_fitted_capsule *scene_fit_capsules(scene_loader *loader, const scene_value *entry,
                                             uint32_t top, uint32_t *count);

#endif
