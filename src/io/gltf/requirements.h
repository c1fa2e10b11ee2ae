#ifndef IO_GLTF_REQUIREMENTS_H
#define IO_GLTF_REQUIREMENTS_H

#include "io/gltf/item.h"

#define GLTF_DRACO "KHR_draco_mesh_compression"

// Returns false, with an error that says how to convert the file.
bool gltf_refuse_draco(gltf_item item);

#endif
