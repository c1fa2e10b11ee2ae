// A camera, and the order in which it draws particles.
#ifndef SUP_PARTICLES_SHOW_ORDER_H
#define SUP_PARTICLES_SHOW_ORDER_H

#include "core/math.h"
#include "core/sort.h"
#include <supple/particles.h>

typedef struct sup_viewer {
    sup_vec3 eye, right, up, back;
    bool orthographic;
    sup_particle_order order;
} sup_viewer;

// The query has been checked.
sup_viewer sup_viewer_of(const sup_particle_query *query);

// The least is drawn first. Births count from half their range before `some_birth`, as they wrap.
uint64_t sup_drawing_key(const sup_viewer *viewer, const sup_particle *particle,
                         uint32_t some_birth);

// Both have room for twice `count` in `order`.
void sup_order_for_drawing(const sup_viewer *viewer, const sup_particle *particles, uint32_t count,
                           sup_keyed *order);

// Strand by strand, each from its oldest.
void sup_order_by_strand(const sup_particle *particles, uint32_t count, sup_keyed *order);

#endif
