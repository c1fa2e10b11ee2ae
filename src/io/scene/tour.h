// Puts points in order along the ring or the arc that they lie on.
#ifndef IO_SCENE_TOUR_H
#define IO_SCENE_TOUR_H

#include <supple/transform.h>

#define IO_MAX_TOUR_STOPS 1000 // the time grows as the square, or a little faster

typedef struct io_tour_stop {
    sup_dvec3 place;
    uint32_t id;
} io_tour_stop;

// An order that is already as short stays, and a loop keeps its first stop.
void io_shorten_tour(io_tour_stop *stops, uint32_t count, bool is_loop);

#endif
