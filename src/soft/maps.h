#ifndef SUP_SOFT_MAPS_H
#define SUP_SOFT_MAPS_H

#include "soft/body.h"

// Writes a weight for each simulated vertex. A depth map counts from the body's present pins.
sup_status sup_map_resolve(const sup_live_body *body, const sup_map *map, float *weights,
                           sup_error *error);

#endif
