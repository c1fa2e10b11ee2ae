// The scene seen along parallel rays: for each texel, the greatest height of a face there.
#ifndef PREVIEW_HEIGHT_MAP_H
#define PREVIEW_HEIGHT_MAP_H

#include "preview/geometry.h"

#define PV_NO_HEIGHT (-1e30F)

// Takes a point to x and y in texels, and a height.
typedef struct pv_projection {
    pv_vec x, y, z; // where one metre along each axis goes
    pv_vec origin;  // in the world
    pv_vec shift;   // where `origin` goes
} pv_projection;

typedef struct pv_height_map {
    pv_projection projection;
    int width, height; // 0 if nothing is in reach
    float *heights;
} pv_height_map;

// The map covers only the faces, so its cost follows the subject's size. Its texels keep their
// places as that changes, or shadows would crawl.
typedef struct pv_map_layout {
    pv_vec origin, to_x, to_y, to_height; // a coordinate is the dot product with (point - origin)
    int reach;                            // texels from the origin, at most
    int margin;                           // empty texels around the faces
    float margin_per_height;              // and more, for each unit that they reach from height 0
    int block;                            // the sides and the corner are multiples of this
    float lowest, highest;                // faces wholly outside these heights are left out
} pv_map_layout;

// `projected` is room for the geometry's points. Returns false if out of memory.
bool pv_height_map_draw(pv_height_map *map, const pv_map_layout *layout,
                        const pv_geometry *geometry, pv_vec *projected, pv_scratch *scratch);

static inline pv_vec pv_project_direction(const pv_projection *projection, pv_vec direction) {
    return projection->x * direction[0] + projection->y * direction[1] +
           projection->z * direction[2];
}

static inline pv_vec pv_project(const pv_projection *projection, pv_vec point) {
    return pv_project_direction(projection, point - projection->origin) + projection->shift;
}

#endif
