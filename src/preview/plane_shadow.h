// The shadow of a broad light on a plane: crisp where things touch it, and softer as they rise.
#ifndef PREVIEW_PLANE_SHADOW_H
#define PREVIEW_PLANE_SHADOW_H

#include "preview/height_map.h"

typedef struct pv_plane_light {
    pv_vec toward_light; // on the plane's open side
    float spread;        // the blur's standard deviation for each metre of height
    int detail;          // texels across the focus
    bool is_dome;        // it shines from low down too, so the sides of things block it
} pv_plane_light;

// Zeroed, it is no shadow.
typedef struct pv_plane_shadow {
    pv_projection projection;
    int width, height;
    float *cover;
} pv_plane_shadow;

// Returns false if out of memory.
bool pv_plane_shadow_cast(pv_plane_shadow *shadow, const pv_plane *plane,
                          const pv_plane_light *light, const pv_geometry *geometry,
                          pv_vec *projected, pv_scratch *scratch);

// The share of the light that is blocked at a point of the plane.
static inline float pv_plane_shadow_at(const pv_plane_shadow *shadow, pv_vec point) {
    pv_vec at = pv_project(&shadow->projection, point) - 0.5F;
    if (!(at[0] >= 0 && at[1] >= 0 && at[0] < (float)(shadow->width - 1) &&
          at[1] < (float)(shadow->height - 1)))
        return 0;
    int x = (int)at[0], y = (int)at[1];
    const float *upper = shadow->cover + (size_t)y * shadow->width + x;
    const float *lower = upper + shadow->width;
    pv_vec pair =
        pv_mix((pv_vec){upper[0], upper[1]}, (pv_vec){lower[0], lower[1]}, at[1] - (float)y);
    return pv_min(pair[0] + (pair[1] - pair[0]) * (at[0] - (float)x), 1);
}

#endif
