// Lays a scene's patches on the film, a band at a time.
#ifndef PREVIEW_PATCHES_H
#define PREVIEW_PATCHES_H

#include "preview/film.h"

typedef struct pv_patches {
    const pv_scene *scene;
    const pv_film *film;
    struct pv_patch_rows *rows; // those that each may touch
} pv_patches;

// Returns false if out of memory.
bool pv_patches_begin(pv_patches *patches, const pv_scene *scene, const pv_film *film,
                      pv_scratch *scratch);

void pv_patches_draw_band(const pv_patches *patches);

#endif
