// The spring bones of a VRM file, in one form for both of its versions. Where the core's structs
// name a joint, these name a node by its index in the file.
#ifndef IO_MODEL_SPRINGS_H
#define IO_MODEL_SPRINGS_H

#include <supple/vrm.h>

// As the file lists it: every joint of a 1.0 spring, or the roots of a 0.x group.
typedef struct io_spring {
    const char *name;
    const char **node_names; // "#INDEX" for one without
    uint32_t node_count;
} io_spring;

typedef struct io_springs {
    bool is_version_0;
    io_spring *listed;
    sup_vrm_joint *joints; // those that swing, each once
    sup_vrm_collider *colliders;
    uint32_t listed_count, joint_count, collider_count;
} io_springs;

#endif
