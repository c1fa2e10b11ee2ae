#ifndef SUP_SOFT_MAPS_H
#define SUP_SOFT_MAPS_H

#include "soft/body.h"

// What a map's weights are for the vertices of.
static inline const sup_soft_asset *body_painted_asset(const sup_live_body *body) {
    return body->whole->is_rigid ? body->whole->piece : body->whole;
}

// Writes a weight for each of those, and for those torn off them. A depth map counts from the
// body's present pins.
sup_status sup_map_resolve(const sup_live_body *body, const sup_map *map, float *weights,
                           sup_error *error);

#endif
