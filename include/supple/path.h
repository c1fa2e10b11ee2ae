// A path moves a node along a smooth curve at a constant speed.
#ifndef SUPPLE_PATH_H
#define SUPPLE_PATH_H

#include "node.h"

#define SUP_MAX_PATH_POINTS 100000U

typedef struct sup_path_def {
    uint32_t size;
    uint32_t point_count;
    const sup_dvec3 *points; // that the curve passes through, in the parent's space; copied
    float speed;             // m/s
    bool closed;             // it goes round and round. An open one stops at its ends
    bool align;   // turns the node, after its own rotation, so that +Z leads and X is level
    double start; // s of world time at which the node is at the first point
} sup_path_def;

static inline sup_path_def sup_path_def_default(void) {
    sup_path_def def;
    sup_def_init(SUP_DEF_PATH, &def, sizeof def);
    return def;
}

// The path overrides the node's position, and that of any clip. A null `def` ends it.
// Set it before making bodies on the node: a body starts where its node then is.
SUP_API sup_status sup_node_set_path(sup_world *world, sup_node node, const sup_path_def *def,
                                     sup_error *error);

// Metres along the node's path, once round if it is closed; 0 if it has none.
SUP_API sup_status sup_node_get_path_length(sup_world *world, sup_node node, double *length,
                                            sup_error *error);

#endif
