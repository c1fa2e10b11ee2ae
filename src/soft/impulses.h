// Shares an impulse from the host among a body's vertices.
#ifndef SUP_SOFT_IMPULSES_H
#define SUP_SOFT_IMPULSES_H

#include "soft/body.h"

// Each takes a finite impulse in N*s, and changes nothing if it fails.

sup_status sup_impulse_on_all(sup_live_body *body, const sup_surroundings *world, sup_vec3 impulse,
                              sup_error *error);

sup_status sup_impulse_at_vertex(sup_live_body *body, const sup_surroundings *world,
                                 uint32_t output, sup_vec3 impulse, sup_error *error);

sup_status sup_impulse_at_point(sup_live_body *body, const sup_surroundings *world, sup_dvec3 point,
                                float radius, sup_vec3 impulse, sup_error *error);

#endif
