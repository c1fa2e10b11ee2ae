// How force fields act on a body.
#ifndef SUP_SOFT_FIELDS_H
#define SUP_SOFT_FIELDS_H

#include "pose/field.h"
#include "soft/body.h"

bool sup_field_may_reach(const sup_live_field *field, const sup_live_body *body, float step);

// m/s^2 that the fields together may give the body in a step.
float sup_fields_strongest(const sup_live_body *body, const sup_surroundings *world);

// Fills the body's `field_force` for a step that has just begun. False if no field acts on it.
bool sup_fields_measure(sup_live_body *body);

#endif
