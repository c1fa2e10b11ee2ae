// Scraps that tear off and fall far would leave the rest of their body a speck, so the camera lets
// them go.
#ifndef CLI_PREVIEW_SCRAPS_H
#define CLI_PREVIEW_SCRAPS_H

#include "io/output/recording.h"
#include "preview/vector.h"

// A ball that goes with a body's node. What lies outside it is not framed.
typedef struct cli_reach {
    uint32_t node;
    sup_vec3 center; // in the node's space
    float radius;    // m in the world; 0 for no limit
} cli_reach;

// One for each body: no limit, unless it ends with one part at its node and another far away.
// Release with free().
cli_reach *cli_find_reaches(const io_recording *recording);

// `matrices` holds each node's. False for a point that cannot be drawn.
static inline bool cli_is_within(const cli_reach *reach, const sup_matrix *matrices, pv_vec point) {
    if (reach->radius == 0)
        return pv_is_drawable(point);
    sup_dvec3 center = sup_matrix_point(&matrices[reach->node], reach->center);
    return pv_length(point - pv_from_dvec3(center)) <= reach->radius;
}

#endif
