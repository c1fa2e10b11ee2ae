// Moves what an object has left in a layout's scratch to the caller's texture.
#ifndef SUP_TEXTURE_WRITE_H
#define SUP_TEXTURE_WRITE_H

#include "texture/layout.h"
#include <supple/offset_texture.h>

// Checks it for an object of `vertex_count` vertices, and copies it to `whole`.
sup_status sup_texture_adopt(const sup_offset_texture *given, uint32_t vertex_count,
                             sup_offset_texture *whole, sup_error *error);

// The scratch is on the world's axes, and `object` is the mesh's matrix.
void sup_texture_write(const sup_offset_texture *texture, uint32_t vertex_count,
                       const sup_matrix *object);

#endif
