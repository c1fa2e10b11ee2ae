// A body on a bone of a character on a train, which a test moves as a live host would.
#ifndef TESTS_CORE_RIDER_H
#define TESTS_CORE_RIDER_H

#include "rig.h"

enum { TRAIN, ROOT, BONE, RIDER_NODES };

// How one of those nodes moves within its parent. All starts at rest, at time 0.
typedef struct route {
    float speed;         // m/s along +X
    float sway;          // m along +Z and back, once a second
    float spin;          // degrees/s about +Y
    double jump_time;    // s after which the next two are added, in the parent's space
    double jump;         // m along +X
    float jump_turn;     // degrees about +Y
    bool calls_teleport; // for that jump
} route;

typedef struct rider {
    rig rig;
    sup_node nodes[RIDER_NODES];
    route routes[RIDER_NODES];
    sup_vec3 scale; // of the root
    double time;
} rider;

// Takes a rig that has not started. The bone is 0.2 m from the root's axis.
rider rider_make(rig body);

// Half a metre of 11 vertices, which starts at a slant.
rider rider_with_rope(void);

// Both move the nodes, and step the world. The second then looks.
void rider_move(rider *r, double dt);
void rider_update(rider *r, double dt);

// Reads the body in the bone's space, with all its digits.
void rider_look(rider *r);

typedef struct likeness {
    float gap;   // m: the largest between the two
    float swing; // m: the farthest that a vertex of the second went from its start
} likeness;

// Starts those that have not started, runs both, and compares them at every frame.
likeness riders_compare(rider *a, rider *b, int frames, double dt);

#endif
