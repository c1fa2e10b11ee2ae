// How fast and how far the causes in a random scene can take what is in it.
#ifndef TESTS_CORE_WILD_BOUNDS_H
#define TESTS_CORE_WILD_BOUNDS_H

#include "wild_scene.h"

typedef struct wild_limit {
    double speed;    // m/s
    double distance; // m
} wild_limit;

typedef struct wild_bounds {
    // The root mean square speed of each body, and the distance of any vertex from the origin.
    wild_limit bodies;
    wild_limit particles; // from the origin too
    wild_limit jiggle;    // from its animated place
    double scale;         // the largest of any node, so far
    double node_distance; // m of any node from the origin, likewise

    // What the scene has done, which the player fills in.
    double farthest, farthest_particle; // m of any vertex, or particle, from the origin
    double span;                        // m across the largest body
    bool overlaps;                      // a body has been in a collider, or through faces
    double substep;                     // s: the shortest

    double time;
    sup_transform locals[WILD_NODES];
    sup_vec3 travel[WILD_NODES], spin[WILD_NODES]; // m/s and rad/s
    double shaken, swollen; // m/s that the nodes' motion, and their growth, can have given
    double wound, flung;    // the same for strain, and for `inertia.centrifugal`
    double swept;           // m/s of a turning plane, where it meets the farthest particle
} wild_bounds;

void wild_bounds_start(wild_bounds *b, const wild_scene *s);

// After the host's acts, whose teleports give distance but no speed.
void wild_bounds_jump(wild_bounds *b, const wild_scene *s);

// After an update.
void wild_bounds_advance(wild_bounds *b, const wild_scene *s);

#endif
