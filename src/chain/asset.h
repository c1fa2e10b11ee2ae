// A cooked skeleton.
//
// A strand is a run of bones, each the child of the last. Up to SUP_LANES strands lie side by side
// in a bundle, whose first row is for their heads and whose other rows are their bones. A cell is
// row * SUP_LANES + lane. A strand that hangs below another is of a later generation.
#ifndef SUP_CHAIN_ASSET_H
#define SUP_CHAIN_ASSET_H

#include "core/memory.h"
#include "core/similarity.h"
#include <supple/chain_asset.h>

#define SUP_SHORTEST_BONE 1e-6F // m: a shorter one has no direction to swing
#define SUP_VRM_RATE 60         // ticks a second

// Each joint in its parent's space. These arrays, and those of frames for joints, end with one
// more that stands for no joint and is the identity.
typedef struct sup_skeleton_pose {
    sup_vec3 *positions, *scales;
    sup_float4 *rotations;
} sup_skeleton_pose;

// A cell without a bone has zeros, but for its joints and an inverse mass.
typedef struct sup_bone_row {
    _Alignas(64) sup_indices joint;
    sup_indices tip_joint;
    sup_floats tail[3];      // from there on to the tip, in the joint's space
    sup_floats growth;       // 1 over the size of the joint's scale at rest
    sup_floats inverse_mass; // of the tip; 0 for a head
    sup_floats leverage;     // the sum of mass times distance from the head, from the tip on
    sup_floats depth;        // of the tip, from 0 at a root to 1
} sup_bone_row;

// What a row of VRM spring bones has besides.
typedef struct sup_vrm_row {
    _Alignas(64) sup_floats axis[3]; // the tail's direction in the parent's space, at rest
    sup_floats rest[4];              // the joint's rotation then
    sup_floats length;               // in the joint's space
    sup_floats hit_radius;
    sup_floats stiffness, gravity[3]; // m/s for each tick
    sup_floats keep;                  // 1 - drag_force
    sup_indices center;               // among `centers`
    uint32_t first_slot, slot_count;
    uint32_t limits; // or SUP_NONE
    // What saves work, and is true of most rows of most avatars. At rest, each joint:
    bool is_at_tail;  // is at its parent's tail, and of the same scale
    bool is_unturned; // has no rotation
} sup_vrm_row;

// A row meets its colliders in an order that agrees with the list of each of its lanes.
typedef struct sup_collider_slot {
    _Alignas(64) sup_floats hit_radius; // negative for a lane that does not list it here
    uint32_t collider;
} sup_collider_slot;

typedef struct sup_limit_row {
    _Alignas(64) sup_floats frame[4]; // in the parent's space
    sup_floats kind;                  // a sup_vrm_limit
    sup_floats angle[2];              // its cosine and sine
    sup_floats yaw_sine;
} sup_limit_row;

typedef struct sup_bundle_of_bones {
    sup_indices support; // that each strand hangs from
    uint32_t first_row, end_row, strand_count;
} sup_bundle_of_bones;

// A joint whose frame is worked out on its own: one at or above a strand's parent, a VRM collider
// or a centre. Support 0 is the skeleton's own space.
typedef struct sup_support {
    uint32_t joint, parent; // the second is a support
    float growth;           // as in a row
} sup_support;

// Each of its lists starts where the generation before ends.
typedef struct sup_generation {
    uint32_t end_support, end_bundle;
} sup_generation;

// No two of its links share a cell.
typedef struct sup_link_batch {
    sup_indices from, to;
    uint32_t count;
} sup_link_batch;

struct sup_chain_asset {
    sup_pool pool;
    bool is_vrm;

    uint32_t joint_count;
    uint32_t *parents;
    sup_skeleton_pose rest;
    sup_frames rest_frames; // the same
    uint32_t *cells;        // of the bone that starts at each joint, or SUP_NONE
    sup_vec3 *tips;         // of those bones, at rest in the skeleton's space
    float *depths;          // of each joint, for maps

    uint32_t bone_count, row_count, generation_count;
    sup_bone_row *rows;
    sup_bundle_of_bones *bundles;
    sup_generation *generations;
    sup_support *supports;
    uint32_t hub; // the lowest support that all the strands hang below

    uint32_t link_count, link_batch_count;
    sup_link_batch *links;

    sup_vrm_row *springs;
    sup_collider_slot *slots;
    sup_limit_row *limits;
    uint32_t collider_count, center_count;
    sup_vrm_collider *colliders; // whose `joint` is a support
    uint32_t *centers;           // supports; the first stands for none
};

static inline sup_generation generation_before(const sup_chain_asset *asset, uint32_t generation) {
    return generation > 0 ? asset->generations[generation - 1] : (sup_generation){0, 0};
}

static inline sup_generation last_generation(const sup_chain_asset *asset) {
    return asset->generations[asset->generation_count - 1];
}

// NOLINTBEGIN(bugprone-macro-parentheses): they declare their first argument
#define SUP_EACH_BUNDLE(bundle, asset, generation)                                                 \
    for (const sup_bundle_of_bones *bundle =                                                       \
             (asset)->bundles + generation_before(asset, generation).end_bundle;                   \
         bundle < (asset)->bundles + (asset)->generations[generation].end_bundle; bundle++)

#define SUP_ALL_BUNDLES(bundle, asset)                                                             \
    for (const sup_bundle_of_bones *bundle = (asset)->bundles;                                     \
         bundle < (asset)->bundles + last_generation(asset).end_bundle; bundle++)
// NOLINTEND(bugprone-macro-parentheses)

static inline sup_similarity skeleton_frame(const sup_skeleton_pose *pose, uint32_t joint) {
    return similarity_of(pose->positions[joint], quat_unpack(pose->rotations[joint]),
                         pose->scales[joint]);
}

// Both leave the pool failed if memory runs out. A pose starts as a copy of `from`, if given.
sup_frames sup_frames_take(sup_pool *pool, uint32_t count);
sup_skeleton_pose sup_skeleton_pose_take(sup_pool *pool, uint32_t count,
                                         const sup_skeleton_pose *from);

#endif
