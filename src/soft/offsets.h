// How far a body's vertices are from where its node and its skin would put them.
#ifndef SUP_SOFT_OFFSETS_H
#define SUP_SOFT_OFFSETS_H

#include "soft/body.h"

// That sup_body_read() now writes.
static inline uint32_t body_output_count(const sup_live_body *body) {
    return body->asset->is_rigid ? body->asset->piece->output_count : body->asset->output_count;
}

// Turns such positions, measured from the origin of the body's mount, into offsets.
void sup_body_subtract_pose(const sup_live_body *body, sup_vec3 *positions);

#endif
