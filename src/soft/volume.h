// The pressure in each closed part: `pressure` + `volume.stiffness` * (1 - V / V0), damped.
#ifndef SUP_SOFT_VOLUME_H
#define SUP_SOFT_VOLUME_H

#include "soft/body.h"

static inline bool volume_is_on(const sup_live_body *body) {
    return body->sealed_parts > 0 && (body->def.pressure != 0 || body->plan.has_bulk);
}

// These fill `closed_parts`: from the masses and the def, and then from `target`.
void sup_volume_tune(sup_live_body *body);
void sup_volume_measure_rest(sup_live_body *body);

// Substeps a second.
float sup_volume_demand(const sup_live_body *body);

// Sets the plan's `volume_reached` and `pressure_reached`.
void sup_volume_report(sup_live_body *body);

// These two are for the vertices at the body's `points`. The first adds to its `force`.
void sup_volume_add_forces(sup_live_body *body);

// For a body of one part: finds its `normals`, and returns what scales them to those forces.
float sup_volume_push_alone(sup_live_body *body);
float sup_volume_ratio(sup_live_body *body);

#endif
