// Blows from the host: a bullet, a kick, a blast. An impulse is in N*s and in the world's axes.
//
// It changes the body's momentum by exactly that much, on any mesh, less the share that falls on
// pinned vertices. Velocities change at once, and positions from the next step. One that would
// pass 10 km/s is refused. None of these calls allocates.
#ifndef SUPPLE_IMPULSE_H
#define SUPPLE_IMPULSE_H

#include "soft_body.h"

// Changes every vertex's velocity alike.
SUP_API sup_status sup_soft_body_apply_impulse(sup_world *world, sup_soft_body body,
                                               sup_vec3 impulse, sup_error *error);

// At a vertex or a clone, numbered as by sup_soft_body_read(). A rigid body also gets the spin.
// A vertex that is too light to take it all in one substep shares it with those around it.
SUP_API sup_status sup_soft_body_apply_impulse_at_vertex(sup_world *world, sup_soft_body body,
                                                         uint32_t vertex, sup_vec3 impulse,
                                                         sup_error *error);

// Shares it among the vertices or clones within `radius` of a point in the world, fading smoothly
// to nothing there. If there are none, the nearest takes it. Clones and rigid bodies also get the
// spin.
SUP_API sup_status sup_soft_body_apply_impulse_at_point(sup_world *world, sup_soft_body body,
                                                        sup_dvec3 point, float radius,
                                                        sup_vec3 impulse, sup_error *error);

#endif
