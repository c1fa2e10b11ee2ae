// Shape preservation: each vertex is sprung to its place in the rigid pose that fits them best
// (Müller and others 2005), and damped toward the rigid motion that fits them best. Neither adds
// a net force or torque.
#ifndef SUP_SOFT_SHAPE_H
#define SUP_SOFT_SHAPE_H

#include "soft/body.h"

void sup_shape_demand(sup_live_body *body);
void sup_shape_tune(sup_live_body *body);

// Overwrites the body's `force`, for the vertices at its `points`.
void sup_shape_set_forces(sup_live_body *body);

#endif
