// Draws a frame with OpenGL: two shadow maps, the backdrop, what is solid, and what is not.
#ifndef PLAYER_RENDERER_H
#define PLAYER_RENDERER_H

#include "camera.h"
#include "canvas.h"
#include "frame.h"
#include "gl.h"

typedef struct shadow_map {
    GLuint texture, framebuffer;
    int side;
} shadow_map;

// What OpenGL holds for it goes with the context.
typedef struct renderer {
    GLuint caster, backdrop, surface, program; // the last is the one in use
    GLuint white;
    shadow_map sun, sky;
    sup_vec3 top, bottom, ground; // colours
} renderer;

void renderer_open(renderer *r, const sup_scene_view *view, bool is_dark);
void renderer_draw(renderer *r, const frame *f, const camera *c, const canvas *to);

#endif
