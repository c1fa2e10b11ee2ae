// Draws a scene: lit, shadowed and anti-aliased. It uses the calling thread alone, so several
// pictures can be drawn at once, each with its own scratch.
#ifndef PREVIEW_RENDER_H
#define PREVIEW_RENDER_H

#include "preview/scene.h"
#include "preview/scratch.h"

// RGBA bytes in sRGB, top row first, not premultiplied. Before a clear backdrop, light that is
// added gets the least alpha that can carry it, and a pixel with no alpha is black.
typedef struct pv_image {
    uint8_t *rgba;
    uint32_t width, height;
    size_t stride; // bytes from one row to the next
} pv_image;

// Returns false if out of memory.
bool pv_render(const pv_scene *scene, const pv_image *image, pv_scratch *scratch);

#endif
