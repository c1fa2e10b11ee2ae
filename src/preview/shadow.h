// Shadows that meshes cast on meshes, from one direction.
#ifndef PREVIEW_SHADOW_H
#define PREVIEW_SHADOW_H

#include "preview/height_map.h"
#include "preview/surface.h"

typedef struct pv_shadow {
    pv_vec toward_light;
    float texel; // m
    pv_height_map map;
} pv_shadow;

// `detail` is the number of texels across the focus. Returns false if out of memory.
bool pv_shadow_cast(pv_shadow *shadow, pv_vec toward_light, int detail, const pv_geometry *geometry,
                    pv_vec *projected, pv_scratch *scratch);

// The share of the light that reaches a surface, filtered over 8 texels or over 4.
float pv_shadow_wide(const pv_shadow *shadow, const pv_surface *surface);
float pv_shadow_narrow(const pv_shadow *shadow, const pv_surface *surface);

#endif
