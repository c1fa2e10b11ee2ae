// A body as the host sees it, at the clock's time, for calls that name a place on it.
#ifndef SUP_SOFT_SHOWN_H
#define SUP_SOFT_SHOWN_H

#include "soft/body.h"

// Fills the body's `points`, and returns the map from its frame to the world, at whose origin they
// start.
sup_matrix sup_shown_frame(sup_live_body *body, const sup_surroundings *world);

// One of the vertices that sup_body_read() writes.
typedef struct sup_spot {
    uint32_t vertex;  // simulated: the one that carries it
    sup_dvec3 point;  // in the world
    sup_matrix frame; // as above
} sup_spot;

// Also fills `points`.
sup_status sup_shown_spot(sup_live_body *body, const sup_surroundings *world, uint32_t output,
                          sup_spot *spot, sup_error *error);

// Of the simulated vertices, to a point in the space of `points`.
uint32_t sup_shown_nearest(const sup_live_body *body, sup_vec3 point);

#endif
