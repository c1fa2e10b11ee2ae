// Splits the motion of what an object hangs from into the part that it feels, and the part that
// carries it along.
//
// At the start of a step the object is moved by the carry, with all else that it knows of the step
// before: its pins, its goals and its colliders. The step then sees only the felt motion.
#ifndef SUP_INERTIA_INERTIA_H
#define SUP_INERTIA_INERTIA_H

#include "pose/pose.h"
#include <supple/inertia.h>

// A travel and a turn, as an axis times radians; or their rates.
typedef struct sup_twist {
    sup_vec3 travel, turn;
} sup_twist;

// A place and a rotation in the world.
typedef struct sup_stance {
    sup_dvec3 position;
    sup_quat rotation;
} sup_stance;

// Each is relative to the one before it, and its motion is on that one's axes.
enum { SUP_ANCHOR, SUP_ROOT, SUP_CENTER, SUP_LEVELS };

// Part of an object's state block: it has no pointers and no padding, and is 320 bytes.
typedef struct sup_inertia_state {
    sup_stance anchor, root; // at the latest step
    sup_dvec3 root_origin;   // with the axes below, the root's whole matrix then
    sup_vec3 root_axes[3];
    sup_twist rates[SUP_LEVELS];     // in the latest step, leaving out a jump
    sup_twist raw_rates[SUP_LEVELS]; // with it
    sup_twist smoothed;              // the root's felt rates
    uint32_t jumping;                // a bit for each level that the host has made jump
    uint32_t is_resting;             // it has no rates, and of `root` only the matrix
    uint32_t is_resetting;           // the latest step called for a restart
} sup_inertia_state;

typedef struct sup_live_inertia {
    const sup_inertia *def;
    sup_inertia_state *state;
    sup_pose_node *anchor; // or null
    sup_pose_node *root;
    sup_pose_node *holder;   // what the object hangs from
    uint32_t jumping_update; // the levels that jump in the update in hand
} sup_live_inertia;

// Where the centre of the pinned points is, and how it is turned, at the latest step and now.
// Any scale in them is ignored, if both have the same one relative to the root.
typedef struct sup_center_motion {
    sup_matrix before, after;
} sup_center_motion;

typedef struct sup_felt {
    bool carries;   // else `carry` moves nothing
    sup_jump carry; // rigid
    bool jumped;    // so only the colliders that jumped too are carried
    bool resets;    // the object must start again

    // These are as things stand after the carry.
    sup_dvec3 center;
    sup_twist motion; // of the centre, as felt in this step
    sup_twist local;  // the local part of that, for `local_depth`
    sup_vec3 spin;    // rad/s
    sup_vec3 fling;   // m/s^2: the centrifugal acceleration at the centre
} sup_felt;

// Finds its nodes, and holds on to them. Release it whether or not that works.
sup_status sup_inertia_make(sup_live_inertia *inertia, const sup_inertia *def, const sup_pose *pose,
                            sup_pose_node *holder, sup_error *error);
void sup_inertia_release(sup_live_inertia *inertia);

// Starts at rest, where the nodes now stand. `state` has been set. After a step that `resets`, it
// keeps the speeds that jumps are judged by.
void sup_inertia_restart(sup_live_inertia *inertia);

// In place of a step, while all is felt. It costs little, and the next step takes its own motion
// for steady.
void sup_inertia_rest(sup_live_inertia *inertia);

// The holder's matrix, less any change of scale below the root since the step before.
sup_matrix sup_inertia_holder(const sup_live_inertia *inertia);

// Before the steps of an update of `dt` seconds: looks for a jump in what the host has set.
void sup_inertia_begin_update(sup_live_inertia *inertia, float dt);

// After that, where `teleport` looks for jumps: for a joint that moves the centre in place of the
// holder, and for a move of the centre that no node shows.
void sup_inertia_watch_joint(sup_live_inertia *inertia, const sup_pose_node *joint, float dt);
void sup_inertia_watch_center(sup_live_inertia *inertia, const sup_center_motion *center, float dt);

// For nodes that are posed at the end of a step. Apply the carry before any change of scale.
// A step that `ends_update` leaves none of the update's motion for the next.
sup_felt sup_inertia_step(sup_live_inertia *inertia, const sup_center_motion *center, float step,
                          bool ends_update);

// The same from the latest step to the clock, `lead` seconds on. It changes nothing.
sup_felt sup_inertia_peek(const sup_live_inertia *inertia, const sup_center_motion *center,
                          float lead);

// Follows the nodes that are marked as teleported.
void sup_inertia_teleport(sup_live_inertia *inertia, const sup_jump *jump);

void sup_inertia_shift_origin(sup_live_inertia *inertia, sup_dvec3 origin);

// It carries nothing and adds no force, whatever moves.
bool sup_inertia_is_plain(const sup_inertia *def);

static inline sup_dvec3 jump_point(const sup_jump *jump, sup_dvec3 point) {
    return sup_matrix_point(&jump->turn, dv3_relative(point, jump->from));
}

static inline sup_matrix jump_matrix(const sup_jump *jump, sup_matrix matrix) {
    matrix.origin = dv3_sub(matrix.origin, jump->from);
    return sup_matrix_multiply(&jump->turn, &matrix);
}

// The share of `local` that also carries a point of this depth, from 0 at the pins to 1.
static inline float inertia_depth_share(const sup_inertia *def, float depth) {
    return def->local_depth * (1 - depth);
}

// What inertia adds to each point of an object in a step, for kernels.
typedef struct sup_sway {
    bool is_on; // else it is all 0
    sup_vec3 center;
    float centrifugal;
    sup_vec3 spin, fling;                // as in sup_felt
    sup_vec3 drift_velocity, drift_spin; // that carry what has a depth of 0
} sup_sway;

// For points that are relative to `origin`.
sup_sway sup_inertia_sway(const sup_inertia *def, const sup_felt *felt, sup_dvec3 origin,
                          float step);

// Turns by an axis times radians, of any size.
sup_quat sup_quat_of_turn(sup_vec3 turn);

// m/s^2 to add at `arm` from the centre.
static inline sup_vec3 inertia_centrifugal(const sup_inertia *def, const sup_felt *felt,
                                           sup_vec3 arm) {
    sup_vec3 inward = v3_cross(felt->spin, v3_cross(felt->spin, arm));
    return v3_scale(v3_sub(felt->fling, inward), def->centrifugal);
}

#endif
