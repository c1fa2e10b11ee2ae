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
    pv_studio studio;
} pv_lighting;

// From above, and from the camera's left.
pv_vec pv_toward_key(const pv_view *view);

// Casts every shadow. Returns false if out of memory.
bool pv_lighting_build(pv_lighting *lighting, const pv_scene *scene, const pv_geometry *geometry,
                       const pv_view *view, pv_scratch *scratch);

// The light that leaves a surface for the camera, not yet tone-mapped.
pv_vec pv_light_surface(const pv_lighting *lighting, const pv_surface *surface);

#endif
