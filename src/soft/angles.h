// Turns the shear and bend parameters into springs that the substeps can hold stable.
#ifndef SUP_SOFT_ANGLES_H
#define SUP_SOFT_ANGLES_H

#include "soft/body.h"

void sup_angles_demand(sup_live_body *body, sup_angle_kind kind);

// The springs keep within `share` of the stability limit.
void sup_angles_tune(sup_live_body *body, sup_angle_kind kind, float share);

// Derives `shear_limits`.
void sup_angles_limit_shear(sup_live_body *body);

#endif
