#ifndef IO_GLTF_BUFFERS_H
#define IO_GLTF_BUFFERS_H

#include "io/gltf/item.h"

typedef struct gltf_view {
    gltf_span bytes; // decompressed; they last until the reading ends
    uint32_t stride; // 0 if its elements are tightly packed
} gltf_view;

// The buffer view that `reference` names.
bool gltf_open_view(gltf_item reference, gltf_view *view);

#endif
