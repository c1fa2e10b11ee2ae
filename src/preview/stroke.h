// One patch on its way to the film, and the three ways of drawing it.
#ifndef PREVIEW_STROKE_H
#define PREVIEW_STROKE_H

#include "preview/film.h"

// A patch that fits a square of this many pixels is a speck.
#define PV_SPECK_SIDE 3

typedef struct pv_stroke {
    const pv_patch *patch;
    const pv_film *film;
    pv_vec points[4];    // its corners, from the eye
    pv_vec projected[4]; // their x and y in pixels, nearness and depth
    pv_vec low, high;    // the bounds of those
    pv_vec inks[2];      // as the film takes them, for a white and opaque sprite
    float per_softness;
} pv_stroke;

// Four pixels in a row.
typedef struct pv_dabs {
    pv_vec s, t; // from corner 0 toward corners 1 and 2
    pv_vec cover, nearness;
} pv_dabs;

// A quad or a triangle, whose corners may lie behind the eye.
void pv_stroke_flat(const pv_stroke *stroke);

// The same if it is a speck.
void pv_stroke_speck(const pv_stroke *stroke);

void pv_stroke_band(const pv_stroke *stroke);

// The cell to draw with, where s and t change by `by_x` for a pixel across and by `by_y` for one
// down.
pv_cell pv_stroke_cell(const pv_stroke *stroke, pv_vec by_x, pv_vec by_y);

// Coordinate 0 or 1 in the cell.
static inline pv_vec pv_stroke_uv(const pv_stroke *stroke, int axis, pv_vec s, pv_vec t) {
    const float(*uvs)[2] = stroke->patch->uvs;
    return uvs[0][axis] + s * (uvs[1][axis] - uvs[0][axis]) + t * (uvs[2][axis] - uvs[0][axis]);
}

// Lays the four pixels from (x, y) on. `slant` is how nearness differs at each sample of a pixel.
__attribute__((always_inline)) static inline void pv_stroke_dab(const pv_stroke *stroke,
                                                                const pv_cell *cell, int x, int y,
                                                                const pv_dabs *dabs, pv_vec slant,
                                                                bool has_two_inks) {
    const pv_film *film = stroke->film;
    size_t first = pv_film_index(film, x, y);
    pv_vec behind = pv_load4(film->depths + first);
    pv_vec shown = pv_film_fade(film, behind, 1 / dabs->nearness, stroke->per_softness);
    shown = dabs->cover * pv_select(behind > 0, shown, -behind);
    pv_vec u = pv_saturate(pv_stroke_uv(stroke, 0, dabs->s, dabs->t)) * (float)cell->width + 0.5F;
    pv_vec v = pv_saturate(pv_stroke_uv(stroke, 1, dabs->s, dabs->t)) * (float)cell->height + 0.5F;
    pv_vec left = pv_truncate(u), top = pv_truncate(v);
    pv_ints texels = __builtin_convertvector(top * (float)(cell->width + 2) + left, pv_ints);
    u -= left;
    v -= top;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        if (!(shown[i] > 0))
            continue;
        pv_vec ink =
            has_two_inks ? pv_mix(stroke->inks[0], stroke->inks[1], dabs->s[i]) : stroke->inks[0];
        ink *= pv_cell_blend(cell, texels[i], u[i], v[i]) * shown[i];
        if (behind[i] > 0)
            pv_film_lay(film, first + i, ink);
        else
            pv_film_lay_at(film, x + i, y, ink,
                           &(pv_film_depth){dabs->nearness[i] + slant, stroke->per_softness});
    }
}

#endif
