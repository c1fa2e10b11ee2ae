// What a face looks like at one point, before it is lit.
#ifndef PREVIEW_SURFACE_H
#define PREVIEW_SURFACE_H

#include "preview/geometry.h"

// The weights of a face's three corners, and their change for one sample across and one down.
typedef struct pv_weights {
    pv_vec at, across, down;
} pv_weights;

typedef struct pv_surface {
    pv_vec position;
    pv_vec normal, face_normal; // unit, on the side that is seen
    pv_vec color, emission;
    float roughness, metalness;
} pv_surface;

// Where the ray through pixel coordinates (x, y) meets the face: so correct in perspective.
pv_weights pv_weights_in_view(const pv_geometry *geometry, const pv_face *face, const pv_view *view,
                              float x, float y);

// The same for a face whose corners were projected in parallel to `points`.
pv_weights pv_weights_in_plane(const pv_vec *points, const pv_face *face, float x, float y);

// From 0 to 1, by the material's alpha mode.
float pv_surface_opacity(const pv_face *face, const pv_weights *weights);

pv_surface pv_surface_at(const pv_geometry *geometry, const pv_face *face,
                         const pv_weights *weights);

#endif
