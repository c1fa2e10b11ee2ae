// A collider, and where it stands at each step.
#ifndef SUP_COLLIDE_COLLIDER_H
#define SUP_COLLIDE_COLLIDER_H

#include "collide/trimesh.h"
#include "core/driver.h"

#include "pose/pose.h"
#include <supple/collider.h>

// A collider's shape in the world at one moment.
typedef struct sup_placement {
    sup_dvec3 center;  // for a plane, a point on it
    sup_quat rotation; // a box's axes; for the others, it only drags what touches them
    sup_vec3 extent;   // a plane's normal, a capsule's centre to its end, or a box's half sizes
    float radius, end_radius;
} sup_placement;

typedef struct sup_live_collider {
    sup_pool pool;
    uint64_t serial; // unlike a handle, the same in every run
    sup_collider_def def;
    sup_driven params;
    sup_pose_node *mount;
    sup_placement before, after; // at the start and the end of the latest step
    sup_placement shown;         // at the clock's time
} sup_live_collider;

extern const sup_def_table sup_collider_table;

// The checks that a table of ranges cannot make.
sup_status sup_collider_check(const sup_collider_def *def, sup_error *error);

// Where its def and its mount put it now.
sup_placement sup_collider_place(const sup_live_collider *collider);

// Puts it there without a sweep.
void sup_collider_settle(sup_live_collider *collider);

// Moves on to the step at `time`, for which the nodes are posed.
void sup_collider_advance(sup_live_collider *collider, double time);

// Its `mesh` is null for a plane, a sphere and a capsule.
sup_mesh_motion sup_collider_mesh(const sup_live_collider *collider);

static inline bool layers_meet(uint32_t layer, uint32_t collides_with, uint32_t other_layer,
                               uint32_t other_collides_with) {
    return (collides_with >> other_layer & other_collides_with >> layer & 1) != 0;
}

#endif
