// A character's chains as they run.
#ifndef SUP_CHAIN_CHAIN_H
#define SUP_CHAIN_CHAIN_H

#include "chain/job.h"
#include "collide/choice.h"
#include "inertia/inertia.h"
#include <supple/chain.h>

// The start of the state block, which goes on with the rows and the frames of the supports.
typedef struct sup_chain_state {
    _Alignas(64) sup_inertia_state inertia;
    sup_dvec3 origin;        // that the chain's places are relative to
    sup_dvec3 holder_origin; // with the axes, the holder's matrix at the latest step
    uint64_t tick;           // the latest of VRM's, since the world began
    sup_vec3 holder_axes[3];
    sup_vec3 velocity;     // of the holder, as felt
    sup_similarity center; // of the heads, and turned as the hub is
    uint32_t has_center;   // that is of the latest step
    uint32_t waits;        // a sup_chain_wait
    uint32_t substeps, dropped_colliders;
} sup_chain_state;

// A chain that waits shows its animation, and starts again in every step.
typedef enum sup_chain_wait {
    SUP_CHAIN_RUNS = 0,
    SUP_CHAIN_WAITS_A_STEP,
    SUP_CHAIN_WAITS_AN_UPDATE, // for the nodes above it to reach the goals that the host has set
    SUP_CHAIN_SUSPENDED,       // it does not even start again, and leaves its nodes alone
    SUP_CHAIN_WAKING           // the next step gives it the velocity of its pose
} sup_chain_wait;

// A point of a stick, and the plane of a collider without a formula that it must stay above.
typedef struct sup_probe {
    uint32_t from, to; // cells
    float along;
    sup_vec3 normal, velocity; // the second is the surface's
    float height;              // of the plane, with the stick's radius, at the start of the step
    float friction, easing;
} sup_probe;

typedef struct sup_live_chain {
    sup_pool pool;
    sup_chain_def def;
    sup_driven params;
    const sup_chain_asset *asset;
    const sup_chain_kernels *kernels;

    sup_pose_node *mount;
    sup_pose_node *holder; // the lowest node that all of it hangs below
    sup_pose_node **nodes; // for each joint; null if it has none at all
    sup_float4 *shown;     // the rotations for those
    uint32_t wave;         // it hangs below the bones of chains of earlier waves only
    uint64_t asset_digest; // by which a snapshot knows it; 0 until one asks
    sup_live_inertia inertia;

    // The animated pose, which is the asset's until something else is given. `locals` follows it
    // through the steps of an update.
    sup_skeleton_pose pose;
    sup_frames locals;
    bool is_posing;       // `locals` has yet to reach `pose`
    double pose_progress; // through the update, that `locals` is of

    sup_chain_state *state;
    sup_chain_row *rows;
    sup_frames supports;

    bool shares_room; // so these three hold only during its step
    sup_work_row *work;
    sup_link_work *link_work;
    sup_probe *probes;

    sup_frames support_goals, center_moves; // for VRM
    sup_spring_collider *spring_colliders;
} sup_live_chain;

// The world, as a chain sees it.
typedef struct sup_chain_world {
    double time;     // s, at the end of the step
    double lead;     // s from then to the clock
    double progress; // through the host's update
    float step;      // s
    sup_vec3 gravity;
    const sup_wind *wind;
    const sup_broad *broad;
} sup_chain_world;

extern const sup_def_table sup_chain_table;

// Takes its memory and its bindings. The def has been checked, and the nodes found.
sup_status sup_chain_build(sup_live_chain *chain, sup_isa isa, double time, sup_error *error);

// Refuses a parameter that would do nothing to this kind of chain.
sup_status sup_chain_check_param(const sup_live_chain *chain, const char *name, sup_error *error);

sup_status sup_chain_take_binding(sup_live_chain *chain, const sup_binding *binding, double time,
                                  sup_error *error);

uint64_t sup_chain_hash(const sup_live_chain *chain, uint64_t hash);

static inline bool chain_is_suspended(const sup_live_chain *chain) {
    return chain->state->waits == SUP_CHAIN_SUSPENDED;
}

// Of each row's swings. Ticks write them in turn, and other chains have no ticks.
static inline uint32_t chain_newest(const sup_live_chain *chain) {
    return chain->state->tick & 1;
}

static inline uint32_t chain_probe_room(const sup_chain_asset *asset) {
    return 2 * (asset->bone_count + asset->link_count) + 16;
}

static inline sup_choice chain_choice(const sup_live_chain *chain) {
    const sup_chain_def *def = &chain->def;
    return (sup_choice){def->layer, def->collides_with, def->collider_count, def->colliders};
}

// VRM's ticks since the world began. Sixty steps of 1/60 s may fall just short of the sixtieth.
static inline uint64_t ticks_by(double time) {
    return (uint64_t)(time * SUP_VRM_RATE + 1e-4);
}

#endif
