// A body's inertia: what carries it along unfelt, and what that adds to its step.
#ifndef SUP_SOFT_CARRY_H
#define SUP_SOFT_CARRY_H

#include "soft/body.h"

// Takes the memory that any inertia but plain physics needs, if it has none yet.
sup_status sup_carry_reserve(sup_live_body *body, sup_error *error);

// Starts at rest, for a body that stands on its mount.
void sup_carry_restart(sup_live_body *body);

// Before the steps of an update that lasts `dt` seconds.
void sup_carry_begin_update(sup_live_body *body, float dt);

// First in each step. If it returns true, call sup_carry_step(), on any thread.
bool sup_carry_begin_step(sup_live_body *body);
void sup_carry_step(sup_live_body *body, float step, bool ends_update);

// From the latest step to the clock.
sup_felt sup_carry_peek(const sup_live_body *body, const sup_surroundings *world);

// After a teleport of some nodes. Returns whether the body went with them.
bool sup_carry_teleport(sup_live_body *body, const sup_jump *jump);

// For `local_depth`, each vertex has a drift: the velocity at which it is carried beyond the rest
// of the body. During a step, and only then, that is part of its `velocity`.
void sup_carry_add_drift(sup_live_body *body);
void sup_carry_remove_drift(sup_live_body *body);

// Adds to the `field_force` the centrifugal boost, and what keeps drag from slowing the drift.
void sup_carry_add_forces(sup_live_body *body);

#endif
