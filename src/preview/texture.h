// Mip-mapped images.
#ifndef PREVIEW_TEXTURE_H
#define PREVIEW_TEXTURE_H

#include "preview/vector.h"

// A larger image is halved until it fits.
#define PV_MAX_TEXTURE_SIDE 4096

typedef struct pv_texture pv_texture;

typedef enum pv_wrap { PV_REPEAT, PV_CLAMP, PV_MIRROR } pv_wrap;

typedef struct pv_sampler {
    pv_wrap wrap_u, wrap_v;
    bool nearest; // magnified texels stay square
} pv_sampler;

// Copies RGBA bytes, top row first: sRGB if `is_color`, else linear. Null if out of memory.
pv_texture *pv_texture_create(const uint8_t *rgba, uint32_t width, uint32_t height, bool is_color);

// Null is allowed.
void pv_texture_destroy(pv_texture *texture);

// `footprint` is how far (u, v) moves for one pixel across, then for one pixel down.
pv_vec pv_texture_sample(const pv_texture *texture, const pv_sampler *sampler, float u, float v,
                         pv_vec footprint);

#endif
