// A character with one of everything on its spine: a skinned cape, a rope, a tail of nodes, VRM
// hair without nodes, and a ball that they lean on. At rest they hang straight down.
#ifndef TESTS_CORE_WALKER_H
#define TESTS_CORE_WALKER_H

#include "rig.h"

enum { CAPE_POINTS = 20, ROPE_POINTS = 6, JOINTS = 6 };
enum {
    FIRST_OF_TAIL = CAPE_POINTS + ROPE_POINTS,
    FIRST_OF_HAIR = FIRST_OF_TAIL + JOINTS,
    WALKER_POINTS = FIRST_OF_HAIR + JOINTS
};

typedef struct walker {
    sup_world *world;
    sup_node root, spine;
    sup_soft_body cape, rope;
    sup_chain tail, hair;
    sup_node tail_nodes[JOINTS];
    sup_vec3 homes[WALKER_POINTS];  // in the space of the spine
    sup_vec3 points[WALKER_POINTS]; // as last read, from the root's origin
} walker;

// Plain physics; each a way to feel less; and resets after a jump.
enum { WALKER_INERTIAS = 4 };
sup_inertia walker_inertia(int index);

// In a world of its own, with no air and no drag.
walker walker_make(sup_transform root, sup_inertia inertia);

// In the caller's world. The root has a parent, or none.
walker walker_join(sup_world *world, sup_node parent, sup_transform root, sup_inertia inertia);

// Frees its world too, with any others in it.
void walker_free(walker *w);

// Sets a parameter of all that it wears and that has one of that name.
void walker_set(walker *w, const char *param, float value);

// Gives it drag, and new hair that has some too.
void walker_calm(walker *w, float drag, sup_inertia inertia);

// Both read it afterwards.
void walker_read(walker *w);
void walker_update(walker *w, sup_transform root, double dt);

// Degrees about X, from the next update on.
void walker_bow(walker *w, double degrees);

// m: the farthest that a point is from its animated place.
float walker_gap_from_pose(const walker *w);

#endif
