// A key light, a fill light and the sky. They turn with the camera, as a photographer's would.
#ifndef PREVIEW_LIGHTING_H
#define PREVIEW_LIGHTING_H

#include "preview/shadow.h"
#include "preview/studio.h"

#define PV_SKY_DIRECTIONS 8

typedef struct pv_lighting {
    pv_shadow key;
    pv_shadow sky[PV_SKY_DIRECTIONS];
    pv_vec toward_fill;
    float reuse_reach; // m: how far a look-up may stand for another, about a pixel and a half
    pv_studio studio;
} pv_lighting;

// The latest look-up of a shadow. Shadows are smooth, so the next surface can often use it.
typedef struct pv_recent_shade {
    pv_vec position, normal;
    float value;
} pv_recent_shade;

// Zeroed, it holds nothing.
typedef struct pv_shade_memory {
    pv_recent_shade key, sky;
} pv_shade_memory;

// From above, and from one side of the camera.
pv_vec pv_toward_key(const pv_view *view);

// Casts every shadow. Returns false if out of memory.
bool pv_lighting_build(pv_lighting *lighting, const pv_scene *scene, const pv_geometry *geometry,
                       const pv_view *view, pv_scratch *scratch);

// The light that leaves a surface for the camera, not yet tone-mapped.
pv_vec pv_light_surface(const pv_lighting *lighting, const pv_surface *surface,
                        pv_shade_memory *memory);

#endif
