// Finds characters that were not modelled in metres, on which everything would move in slow motion.
#ifndef IO_SCENE_MODEL_UNITS_H
#define IO_SCENE_MODEL_UNITS_H

#include "io/scene/loader.h"

void scene_review_model_units(scene_loader *loader);

#endif
