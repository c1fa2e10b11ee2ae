// Makes instances into points, triangles, sprites, streaks and ribbons.
#ifndef SUP_PARTICLES_SHOW_VERTICES_H
#define SUP_PARTICLES_SHOW_VERTICES_H

#include "particles/show/order.h"

typedef struct sup_drawing {
    sup_viewer viewer;
    sup_particle_render render;
    sup_particle_vertices out;
} sup_drawing;

// Checks the caller's vertices, which it empties. The query and `render` have been checked.
sup_status sup_drawing_begin(sup_drawing *drawing, const sup_particle_render *render,
                             const sup_particle_query *query, sup_particle_vertices *vertices,
                             sup_error *error);

static inline bool drawing_sorts(const sup_drawing *drawing) {
    return drawing->viewer.order != SUP_ORDER_NONE || drawing->render.as == SUP_AS_RIBBON;
}

// Adds them to `out`, and returns whether all had room. If it sorts, that is done once with all of
// them, and `order` has room for twice `count`.
bool sup_draw_particles(sup_drawing *drawing, const sup_particle *particles, uint32_t count,
                        sup_keyed *order);

#endif
