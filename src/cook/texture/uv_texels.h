// The `uv` layout: finds texels from UVs, and a size at which different vertices share none.
#ifndef SUP_COOK_TEXTURE_UV_TEXELS_H
#define SUP_COOK_TEXTURE_UV_TEXELS_H

#include "texture/layout.h"

// Sets the layout's size, and fills its texels.
sup_status sup_find_uv_texels(const sup_texture_layout_def *def, sup_pool *scratch,
                              sup_texture_layout *layout, sup_error *error);

#endif
