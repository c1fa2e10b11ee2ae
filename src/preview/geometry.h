// A scene made ready to draw: one list of faces, with the camera at the origin.
#ifndef PREVIEW_GEOMETRY_H
#define PREVIEW_GEOMETRY_H

#include "preview/scene.h"
#include "preview/scratch.h"

typedef struct pv_face {
    uint32_t corners[3];  // into the points
    uint32_t first_point; // that of its mesh's vertex 0
    const pv_mesh *mesh;
    const pv_material *material;
} pv_face;

typedef struct pv_geometry {
    pv_vec *points;
    pv_face *faces;
    uint32_t point_count, face_count;
    pv_focus focus;
    bool has_blending;
} pv_geometry;

// The ray through pixel coordinates (x, y) is corner + x * across + y * down. It reaches 1 along
// `forward`.
typedef struct pv_view {
    pv_vec corner, across, down, forward;
    int width, height;
} pv_view;

// Returns false if out of memory.
bool pv_geometry_gather(pv_geometry *geometry, const pv_scene *scene, pv_scratch *scratch);

pv_view pv_view_make(const pv_camera *camera, int width, int height);

static inline pv_vec pv_view_ray(const pv_view *view, float x, float y) {
    return view->corner + view->across * x + view->down * y;
}

// For a point at `depth` along `forward`: its x and y in pixels, 1 / its depth, and its depth.
static inline pv_vec pv_view_project(const pv_view *view, pv_vec point, float depth) {
    float nearness = 1 / depth;
    pv_vec offset = point * nearness - view->corner;
    float per_pixel = 1 / pv_dot(view->across, view->across);
    return (pv_vec){pv_dot(offset, view->across) * per_pixel,
                    pv_dot(offset, view->down) * per_pixel, nearness, depth};
}

#endif
