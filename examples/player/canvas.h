// A picture with smooth edges that blends in linear light, whatever the window can do.
#ifndef PLAYER_CANVAS_H
#define PLAYER_CANVAS_H

#include "gl.h"

// It starts zeroed.
typedef struct canvas {
    int width, height;
    GLuint framebuffers[2]; // with several samples a pixel, and with one
    GLuint stores[3];       // the colours of each, and the depths of the first
} canvas;

void canvas_resize(canvas *c, int width, int height);
void canvas_bind(const canvas *c);

// Copies what has been drawn to the window.
void canvas_show(const canvas *c);

// What was last shown, as a PNG.
void canvas_save(const canvas *c, const char *path);

#endif
