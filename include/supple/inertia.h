// How much of a character's motion its cloth and hair feel.
//
// Motion is split in three: the anchor's, the root's relative to the anchor (world), and that of
// the centre of the pinned points relative to the root (local). Each is scaled and limited into
// the part that is felt. The rest carries the object along rigidly, and turns its velocities too.
// The defaults are plain physics.
#ifndef SUPPLE_INERTIA_H
#define SUPPLE_INERTIA_H

#include "node.h"

typedef enum sup_teleport {
    SUP_TELEPORT_NONE = 0, // a jump is motion like any other
    SUP_TELEPORT_RESET,    // starts again from the pose
    SUP_TELEPORT_KEEP      // carries on as if nothing had moved
} sup_teleport;

// Part of a def. Its numbers are live parameters, such as "inertia.world".
// A limit of INFINITY is none. Its nodes are fixed: to change vehicles, make the anchor a node of
// its own that you move with the present one, and teleport it to the next.
typedef struct sup_inertia {
    // The character. None is the topmost node below the anchor, and within any scene instance.
    sup_node root;
    sup_node anchor;      // a vehicle or a platform; optional
    float anchor_inertia; // the share of its motion that is felt

    float world;          // the share felt
    float smoothing;      // s: the time constant of a low-pass on the felt velocity
    float speed_limit;    // m/s felt at most, after `world`
    float rotation_limit; // degrees/s

    float local; // the same for animation
    float local_speed_limit, local_rotation_limit;
    float local_depth; // the share of that which is taken off at the pins; none is at the tips

    float centrifugal;          // adds this multiple of the felt rotation's centrifugal pull
    float particle_speed_limit; // m/s, in the felt frame

    // A jump is what goes past either of these in one update, beyond what the last velocity
    // explains. sup_node_teleport() is always one, and keeps unless this says to reset.
    sup_teleport teleport;
    float teleport_distance; // m
    float teleport_angle;    // degrees

    uint32_t reserved[8]; // zeros: room to grow without moving the rest of a def
} sup_inertia;

#endif
