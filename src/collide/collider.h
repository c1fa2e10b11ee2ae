// A collider, and where it stands at each step.
#ifndef SUP_COLLIDE_COLLIDER_H
#define SUP_COLLIDE_COLLIDER_H

#include "collide/broad.h"
#include "collide/deformation.h"
#include "core/driver.h"

#include "pose/pose.h"
#include <supple/collider.h>

// A collider's shape in the world at one moment.
typedef struct sup_placement {
    sup_dvec3 center;  // for a plane, a point on it
    sup_quat rotation; // a box's or a hull's axes; for the others, it only drags what touches them
    // A plane's normal, a capsule's centre to its end, or the half sizes of a box or of the bounds
    // of a hull or a mesh.
    sup_vec3 extent;
    float radius, end_radius;
    sup_matrix matrix; // from the collider's own space
    bool inside;       // as in the def, but a plane has its normal turned instead
} sup_placement;

typedef struct sup_collider_hull {
    sup_hull own, scaled; // the second is about the placement's centre, before its rotation
    sup_vec3 scale[3];    // the axes that made it
} sup_collider_hull;

typedef struct sup_live_collider {
    sup_pool pool;
    uint64_t serial; // unlike a handle, the same in every run
    uint64_t id;     // its handle
    sup_collider_def def;
    sup_driven params;
    sup_pose_node *mount;
    sup_placement before, after; // at the start and the end of the latest step
    sup_placement shown;         // at the clock's time
    bool has_leapt;              // to the end of that step, with no sweep
    sup_region swept;            // all that it covers in the latest step
    uint32_t leaf;               // in the world's tree, which holds that and `shown`

    sup_trimesh mesh;             // empty for a plane, a sphere and a capsule
    bool is_sided;                // bodies belong on one side of that
    sup_vec3 middle;              // of its bounds when it was made, which a placement's centre is
    sup_collider_hull *hull;      // null unless it is SUP_COLLIDER_CONVEX
    sup_deformation *deformation; // null if the mesh keeps its shape

    sup_dvec3 impulse, moment; // N*s that it took, and their moment about its origin
    uint64_t impulse_update;   // which of the world's updates that was in
} sup_live_collider;

extern const sup_def_table sup_collider_table;

// The checks that a table of ranges cannot make.
sup_status sup_collider_check(const sup_collider_def *def, sup_error *error);

// Where its def and its mount put it now.
sup_placement sup_collider_place(const sup_live_collider *collider);

// Has it move from where it was `after` the latest step. What a scaled or mirrored character wears
// is resized at once, so the collider is too, and only the rest of its motion is swept.
void sup_collider_go_on(sup_live_collider *collider, sup_placement to);

// Puts it there without a sweep. The first time, the tree must have room for it.
void sup_collider_settle(sup_live_collider *collider, sup_broad *broad);

// These two are for a collider whose mount is awake. The first moves on to the step at `time`, for
// which the nodes are posed, `progress` of the way through the host's update.
void sup_collider_advance(sup_live_collider *collider, sup_broad *broad, double time,
                          double progress);
void sup_collider_end_update(sup_live_collider *collider, sup_broad *broad, bool ends_on_step);

void sup_collider_shift_origin(sup_live_collider *collider, sup_dvec3 origin);

// Its `mesh` is null for a plane, a sphere and a capsule.
sup_mesh_motion sup_collider_mesh(const sup_live_collider *collider);

// A `facing` in its own space.
static inline float collider_side(const sup_live_collider *collider) {
    return (float)collider->is_sided * (collider->def.inside ? -1.0F : 1.0F);
}

// A chain moves it, or its skin.
static inline bool collider_is_swung(const sup_live_collider *collider) {
    const sup_deformation *deformation = collider->deformation;
    return collider->mount->swung || (deformation && deformation->skin && deformation->skin->swung);
}

// It has a formula, which the contact kernels know.
static inline bool collider_is_simple(const sup_live_collider *collider) {
    return collider->def.shape <= SUP_COLLIDER_BOX;
}

// The shape is, whichever side of it bodies are on.
static inline bool collider_is_convex(const sup_live_collider *collider) {
    return collider->def.shape <= SUP_COLLIDER_CONVEX;
}

// m: about the most that a change of shape moved any of it in the latest step.
static inline float collider_deforming(const sup_live_collider *collider) {
    if (!collider->deformation)
        return 0;
    return collider->deformation->travel * v3_largest(matrix_scales(&collider->after.matrix));
}

// From its centre to the farthest of it.
static inline float placement_reach(const sup_placement *at) {
    return v3_length(at->extent) + max_f(at->radius, at->end_radius);
}

static inline double plane_height(const sup_placement *plane, sup_dvec3 point) {
    sup_dvec3 on = plane->center;
    sup_vec3 up = plane->extent;
    return (point.x - on.x) * up.x + (point.y - on.y) * up.y + (point.z - on.z) * up.z;
}

static inline bool layers_meet(uint32_t layer, uint32_t collides_with, uint32_t other_layer,
                               uint32_t other_collides_with) {
    return (collides_with >> other_layer & other_collides_with >> layer & 1) != 0;
}

#endif
