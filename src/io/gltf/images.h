#ifndef IO_GLTF_IMAGES_H
#define IO_GLTF_IMAGES_H

#include "io/gltf/item.h"

// Adds the images that textures show to the model. Fills `model_images` with each one's index
// there, or IO_NONE: an image that cannot be read is a warning.
bool gltf_read_images(gltf_reader *reader, uint32_t *model_images);

#endif
