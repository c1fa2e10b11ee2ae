// EXT_meshopt_compression and KHR_meshopt_compression.
#ifndef IO_GLTF_MESHOPT_H
#define IO_GLTF_MESHOPT_H

#include "io/gltf/item.h"

// `compression` is a buffer view's extension object. The result lasts until the reading ends.
bool gltf_unpack_meshopt(gltf_item compression, gltf_span packed, gltf_span *unpacked);

#endif
