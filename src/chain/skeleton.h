// A chain's animated pose, from the host or from nodes, and the frames that it hangs from.
#ifndef SUP_CHAIN_SKELETON_H
#define SUP_CHAIN_SKELETON_H

#include "chain/chain.h"

#define SUP_CHAIN_TAKES_NO_TRANSFORM                                                               \
    "a chain whose joints have nodes goes where they do, and takes no transform"

// Finds the def's nodes, and holds on to them. Release them whether or not that works.
sup_status sup_skeleton_make(sup_live_chain *chain, const sup_pose *pose, sup_error *error);
void sup_skeleton_release(sup_live_chain *chain);

// It has a pose of its own, and not the asset's.
static inline bool skeleton_is_posed(const sup_live_chain *chain) {
    return chain->locals.places != chain->asset->rest_frames.places;
}

// Gives it one, unless it has.
sup_status sup_skeleton_own_pose(sup_live_chain *chain, sup_error *error);

sup_status sup_skeleton_set_pose(sup_live_chain *chain, sup_array positions, sup_array rotations,
                                 sup_array scales, sup_error *error);

// Brings what the host has set `progress` of the way through the update.
void sup_skeleton_follow(sup_live_chain *chain, double progress);

// Only for nodes that have been posed since it last turned them.
void sup_skeleton_read_nodes(sup_live_chain *chain);

// Turns its nodes to `shown`, and places all that is below them.
void sup_skeleton_turn_nodes(const sup_live_chain *chain);

// Keeps those nodes being posed.
void sup_skeleton_wake(const sup_live_chain *chain);

// The most chains whose bones any of its own hang below.
uint32_t sup_skeleton_wave(const sup_live_chain *chain);

// Those of later generations follow the swings in the state, and the earlier ones in `frames`.
void sup_skeleton_pose_supports(const sup_live_chain *chain, uint32_t generation, sup_dvec3 origin,
                                sup_frames frames);

// The frame of a joint in its parent's space that its swing turns.
static inline sup_similarity skeleton_base(const sup_live_chain *chain, uint32_t joint) {
    sup_similarity base = frames_get(chain->locals, joint);
    if (chain->asset->is_vrm && chain->asset->cells[joint] != SUP_NONE)
        base.rotation = quat_unpack(chain->asset->rest_frames.turns[joint]);
    return base;
}

#endif
