// What KHR_meshopt_compression adds to the EXT form, from its appendices A and B. The meshoptimizer
// of Debian 12 (0.18) has neither.
#ifndef IO_GLTF_MESHOPT_KHR_H
#define IO_GLTF_MESHOPT_KHR_H

#include "io/gltf/reader.h"

#define GLTF_MAX_MESHOPT_STRIDE 256

bool gltf_is_meshopt_v1(gltf_span packed);

// Version 1 of the attribute stream; false if it is damaged. `stride` is a multiple of 4.
bool gltf_decode_meshopt_v1(uint8_t *elements, size_t count, size_t stride, gltf_span packed);

// Undoes the COLOR filter in place. `stride` is 4 or 8.
void gltf_decode_meshopt_colors(void *elements, size_t count, size_t stride);

#endif
