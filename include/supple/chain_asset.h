// A skeleton, and which of its bones swing.
#ifndef SUPPLE_CHAIN_ASSET_H
#define SUPPLE_CHAIN_ASSET_H

#include "param.h"
#include "vrm.h"

#define SUP_MAX_JOINTS 65536U

// Immutable: any number of chains, worlds and threads share it.
typedef struct sup_chain_asset sup_chain_asset;

typedef enum sup_links {
    SUP_LINKS_NONE = 0,
    SUP_LINKS_OPEN, // joins each root's bones to the next root's, into a sheet
    SUP_LINKS_LOOP  // and the last root's to the first's, as for a skirt
} sup_links;

// A bone runs from its joint to the child with the most length below it. Other children start
// branches, which hang from that joint and do not pull on it.
typedef struct sup_chain_asset_def {
    uint32_t size;
    uint32_t joint_count;
    const uint32_t *parents;   // for each joint: an earlier one, or SUP_NO_JOINT
    const sup_transform *rest; // for each joint, in its parent's space

    const uint32_t *roots; // these joints swing, with all below them
    uint32_t root_count;
    float tail; // m: gives each last joint a bone this long, in line with the one before
    sup_links links;

    // In place of those four: spring bones that move as the VRM specification says.
    uint32_t vrm_joint_count;
    const sup_vrm_joint *vrm_joints;
    const sup_vrm_collider *vrm_colliders;
    uint32_t vrm_collider_count;

    sup_allocator allocator;
} sup_chain_asset_def;

static inline sup_chain_asset_def sup_chain_asset_def_default(void) {
    sup_chain_asset_def def;
    sup_def_init(SUP_DEF_CHAIN_ASSET, &def, sizeof def);
    return def;
}

// Keeps no pointer into `def`.
SUP_API sup_status sup_chain_asset_cook(const sup_chain_asset_def *def, sup_chain_asset **asset,
                                        sup_error *error);

// Destroy the chains that use it first. Null is allowed.
SUP_API void sup_chain_asset_destroy(sup_chain_asset *asset);

#endif
