// The picture on a particle: a sheet of cells, in premultiplied sRGB. Each cell is shrunk on its
// own, and by its width and its height apart, so that a thin streak keeps its shape along its
// length.
#ifndef PREVIEW_SPRITE_H
#define PREVIEW_SPRITE_H

#include "preview/vector.h"

// A larger sheet is shrunk to fit.
#define PV_MAX_SPRITE_SIDE 1024

typedef struct pv_sprite pv_sprite;

// One cell at one size. It has a border that repeats its edge.
typedef struct pv_cell {
    const pv_vec *texels;
    int width, height; // without the border
} pv_cell;

// Copies sRGB and alpha bytes, top row first and not premultiplied. Null if out of memory.
pv_sprite *pv_sprite_create(const uint8_t *rgba, uint32_t width, uint32_t height, uint32_t columns,
                            uint32_t rows);

// Null is allowed.
void pv_sprite_destroy(pv_sprite *sprite);

// The largest size of a cell that is at most `width` by `height`, or one texel.
pv_cell pv_sprite_cell(const pv_sprite *sprite, uint32_t index, float width, float height);

// How far from the middle of a cell anything shows, in cells.
float pv_sprite_radius(const pv_sprite *sprite);

// Between the texel at `index` and the three to its right and below it.
static inline pv_vec pv_cell_blend(const pv_cell *cell, int index, float right, float down) {
    const pv_vec *upper = cell->texels + index, *lower = upper + cell->width + 2;
    return pv_mix(pv_mix(upper[0], upper[1], right), pv_mix(lower[0], lower[1], right), down);
}

// `v` counts from the top.
static inline pv_vec pv_cell_sample(const pv_cell *cell, float u, float v) {
    float x = pv_clamp(u, 0, 1) * (float)cell->width + 0.5F;
    float y = pv_clamp(v, 0, 1) * (float)cell->height + 0.5F;
    int i = (int)x, j = (int)y;
    return pv_cell_blend(cell, j * (cell->width + 2) + i, x - (float)i, y - (float)j);
}

#endif
