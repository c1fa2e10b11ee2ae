// Small scenes for the renderer, and ways to read its pictures.
#ifndef TESTS_PREVIEW_CANVAS_H
#define TESTS_PREVIEW_CANVAS_H

#include "colors.h"
#include "preview/render.h"

#define CANVAS_SIDE 48
#define CANVAS_QUADS 12

// Its UVs run from (0, 0) at its first corner to (1, 0) at its second and (1, 1) at its third.
typedef struct quad {
    float positions[12], uvs[8];
    pv_material material;
    pv_part part;
} quad;

typedef struct canvas {
    pv_scene scene;
    pv_mesh meshes[CANVAS_QUADS];
    quad quads[CANVAS_QUADS];
    uint8_t rgba[CANVAS_SIDE][CANVAS_SIDE][4];
} canvas;

// Looks down -Z from z = 1 with a view of 90 degrees, so the picture spans -1 to 1 at z = 0.
void canvas_init(canvas *c);

// Looks straight down on a floor at y = 0, with +X to the right and +Z toward the bottom. The
// picture spans -2 to 2 there, almost without perspective.
void canvas_init_from_above(canvas *c);

// Unlit. Its corners are `corner`, then + `across`, + both, and + `down`.
quad *canvas_add_quad(canvas *c, pv_vec corner, pv_vec across, pv_vec down, pv_vec color);

// An unlit square that faces the first camera and exactly fills its picture.
quad *canvas_add_screen(canvas *c, float z, pv_vec color);

void canvas_render(canvas *c);

// Linear.
pv_vec canvas_pixel(const canvas *c, int x, int y);

#endif
