// All that one picture shows, as vertices in the world. It is filled anew each time.
#ifndef PLAYER_FRAME_H
#define PLAYER_FRAME_H

#include "common.h"

typedef struct vertex {
    sup_vec3 position;
    sup_vec3 normal; // 0 shades the triangle flat
    float uv[2];     // for a point, its size
    float color[4];
} vertex;

// As in shaders.glsl.
typedef enum shading { LIT, UNLIT, GROUND, SPRITES, POINTS } shading;

typedef enum blending { SOLID, BLENDED, ADDED } blending;

typedef struct paint {
    shading shading;
    blending blending;
    bool is_cut_away; // only its far side shows, and so what is inside
    float color[4];   // linear
    sup_vec3 emission;
    float metallic, roughness, alpha_cutoff;
    unsigned color_texture, emission_texture; // OpenGL's, or 0
} paint;

// Its indices count from its first vertex.
typedef struct draw {
    paint paint;
    uint32_t first_vertex, vertex_count, first_index, index_count;
} draw;

typedef struct frame {
    vertex *vertices;
    uint32_t *indices;
    draw *draws;
    uint32_t vertex_count, index_count, draw_count;
    size_t vertex_room, index_room, draw_room;
} frame;

void frame_clear(frame *f);
void frame_free(frame *f);

// Makes room for that many more, and gives the first free vertex. The arrays may move.
vertex *frame_reserve(frame *f, size_t vertices, size_t indices);

// Draws the next `index_count` indices, which have been written.
void frame_draw(frame *f, const paint *p, uint32_t first_vertex, uint32_t index_count);

// A box of half sizes `inner`, grown by a radius at each end of its z. Thus also a capsule or a
// ball.
void frame_add_solid(frame *f, const paint *p, const sup_matrix *place, sup_vec3 inner,
                     const float radii[2], int detail);

void frame_add_capsule(frame *f, const paint *p, sup_vec3 from, sup_vec3 to, const float radii[2],
                       int detail);

// A square about the origin of `place`, across its z. Its UVs are metres.
void frame_add_square(frame *f, const paint *p, const sup_matrix *place, float half_side);

#endif
