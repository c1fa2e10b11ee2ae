// Where each vertex lies in a texture.
#ifndef SUP_TEXTURE_LAYOUT_H
#define SUP_TEXTURE_LAYOUT_H

#include "core/memory.h"
#include <supple/texture_layout.h>

struct sup_texture_layout {
    sup_pool pool;
    uint32_t vertex_count, width, height;
    uint32_t *texels;
    sup_vec3 *offsets, *normals; // scratch, for each vertex
};

#endif
