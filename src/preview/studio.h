// The surroundings: a backdrop, and the planes that fade into it.
#ifndef PREVIEW_STUDIO_H
#define PREVIEW_STUDIO_H

#include "preview/plane_shadow.h"

typedef struct pv_studio_plane {
    pv_plane plane;          // its point is the one nearest the focus
    pv_vec grid_x, grid_y;   // a dot product with a point gives cells
    float phase_x, phase_y;  // cells at the camera
    float per_fade_squared;  // 1/m^2
    pv_vec sky_lit, key_lit; // what each light adds to its colour
    pv_plane_shadow key_shadow, sky_shadow;
} pv_studio_plane;

typedef struct pv_studio {
    pv_studio_plane planes[PV_MAX_PLANES]; // those that face the camera
    uint32_t plane_count;
    pv_vec top, bottom;           // the backdrop's colours
    const pv_studio_plane *floor; // the most level of them, or null
} pv_studio;

// `detail` is the texels across the focus of the finest shadow. Returns false if out of memory.
bool pv_studio_build(pv_studio *studio, const pv_scene *scene, const pv_geometry *geometry,
                     pv_vec toward_key, int detail, pv_vec *projected, pv_scratch *scratch);

// `y` runs from 0 at the top of the picture to 1.
pv_vec pv_studio_backdrop(const pv_studio *studio, float y);

pv_vec pv_studio_plane_color(const pv_studio_plane *plane, const pv_view *view, float x, float y,
                             pv_vec backdrop);

// The share of the light from below that is left, given the shade on the floor under a point.
float pv_studio_bounce(const pv_studio *studio, pv_vec point);

#endif
