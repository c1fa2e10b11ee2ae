// Turns the stretch parameters into the rows that the strand solver reads.
#ifndef SUP_SOFT_STRETCH_H
#define SUP_SOFT_STRETCH_H

#include "soft/body.h"

void sup_stretch_demand(sup_live_body *body);
void sup_stretch_tune(sup_live_body *body);

// The share of the stiffness asked for that the plan reaches.
float sup_stretch_reached(const sup_live_body *body);

#endif
