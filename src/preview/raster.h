// Finds what each sample sees, a band of rows at a time so that memory stays small and in cache.
#ifndef PREVIEW_RASTER_H
#define PREVIEW_RASTER_H

#include "preview/studio.h"

#define PV_SAMPLES 4 // a pixel, each on a row of its own
#define PV_BAND_HEIGHT 8
#define PV_MAX_VEILS 8

// What a sample sees is the index of a face, or one of these.
#define PV_SEES_PLANE (UINT32_MAX - PV_MAX_PLANES) // plus the index of one of the studio's
#define PV_SEES_BACKDROP UINT32_MAX

// A see-through face before a sample.
typedef struct pv_veil {
    uint32_t face;
    float nearness, opacity;
} pv_veil;

// Sample s of the band's pixel (x, y) is item (y * PV_SAMPLES + s) * width + x.
typedef struct pv_raster {
    const pv_geometry *geometry;
    const pv_view *view;
    const pv_studio *studio;
    float near_depth;
    pv_vec *projected;              // each point's x, sample row, nearness and depth
    struct pv_face_rows *rows;      // the sample rows that each face may cross
    int first_row, end_row;         // the band's
    uint32_t *seen;                 // what is nearest and opaque
    float *nearness;                // 1 / its depth
    uint8_t *veil_counts;           // null if nothing blends
    pv_veil (*veils)[PV_MAX_VEILS]; // the nearest first; some may be behind what is opaque
} pv_raster;

// Where sample s lies within its pixel: a rotated grid, best for edges near level or upright.
static inline pv_vec pv_sample_offset(int s) {
    static const pv_vec offsets[PV_SAMPLES] = {
        {0.375F, 0.125F}, {0.875F, 0.375F}, {0.125F, 0.625F}, {0.625F, 0.875F}};
    return offsets[s];
}

// Whether all the samples of a pixel see the same, and through nothing.
static inline bool pv_raster_sees_one_thing(const pv_raster *raster, size_t first_sample) {
    for (int s = 0; s < PV_SAMPLES; s++) {
        size_t sample = first_sample + (size_t)s * raster->view->width;
        if (raster->seen[sample] != raster->seen[first_sample] ||
            (raster->veil_counts && raster->veil_counts[sample]))
            return false;
    }
    return true;
}

static inline bool pv_raster_adds(const pv_raster *raster, uint32_t face) {
    return raster->geometry->faces[face].material->alpha_mode == PV_ADD;
}

// Returns false if out of memory.
bool pv_raster_begin(pv_raster *raster, const pv_geometry *geometry, const pv_view *view,
                     const pv_studio *studio, pv_scratch *scratch);

// Fills the samples of `height` rows of pixels, at most PV_BAND_HEIGHT.
void pv_raster_band(pv_raster *raster, int top, int height);

#endif
