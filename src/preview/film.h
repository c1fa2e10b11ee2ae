// What the particles add to a band of the picture. They are laid on it from the nearest to the
// farthest, so that the work stops where it has become opaque.
#ifndef PREVIEW_FILM_H
#define PREVIEW_FILM_H

#include "preview/raster.h"

// In place of a pixel's depth.
#define PV_FILM_CLOSED 0.0F   // nothing more can show
#define PV_FILM_SPLIT (-1.0F) // its samples see different depths, so each has a light of its own

#define PV_FILM_OPAQUE (1.0F / 1024) // of what is behind: too little to matter

// A light is sRGB, and last the share of what is behind that still shows.
typedef struct pv_film {
    const pv_raster *raster;
    int top, end;  // the band's rows
    size_t stride; // pixels, with 3 closed ones after each row
    float bias;    // m by which a particle may lie in a surface and still show
    float *depths; // of what is opaque
    pv_vec *lights;
    pv_vec (*sample_lights)[PV_SAMPLES];
} pv_film;

// Where a particle is, at one pixel.
typedef struct pv_film_depth {
    pv_vec nearness;    // 1 / its depth, at each sample
    float per_softness; // 1/m
} pv_film_depth;

// Returns false if out of memory.
bool pv_film_begin(pv_film *film, const pv_raster *raster, pv_scratch *scratch);

// Empties it, for the band that the raster holds.
void pv_film_clear(pv_film *film);

static inline size_t pv_film_index(const pv_film *film, int x, int y) {
    return (size_t)(y - film->top) * film->stride + x;
}

// How much shows of particles at `depths`, before surfaces at `behind`.
static inline pv_vec pv_film_fade(const pv_film *film, pv_vec behind, pv_vec depths,
                                  float per_softness) {
    pv_vec gap = pv_saturate((behind - depths + film->bias) * per_softness);
    return gap * gap * (3 - 2 * gap);
}

// An ink is premultiplied sRGB, and last minus the share that it hides. For a pixel that is neither
// closed nor split.
static inline void pv_film_lay(const pv_film *film, size_t index, pv_vec ink) {
    pv_vec light = film->lights[index];
    film->lights[index] = light += ink * light[3];
    if (light[3] < PV_FILM_OPAQUE)
        film->depths[index] = PV_FILM_CLOSED;
}

// For any pixel. It fades the ink by depth.
void pv_film_lay_at(const pv_film *film, int x, int y, pv_vec ink, const pv_film_depth *depth);

// A light over a premultiplied sRGB colour. Light past white is lost, as on a screen.
static inline pv_vec pv_film_over(pv_vec light, pv_vec color) {
    float shown = light[3];
    light[3] = 1 - shown;
    return pv_saturate(light + color * shown);
}

#endif
