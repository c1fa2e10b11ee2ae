// The stages of cooking a skeleton, and what they hand to each other.
#ifndef SUP_COOK_CHAIN_DRAFT_H
#define SUP_COOK_CHAIN_DRAFT_H

#include "chain/asset.h"
#include "core/def.h"
#include "core/error.h"

typedef struct sup_joint_draft {
    sup_similarity frame; // at rest, in the skeleton's space
    bool is_bone;
    bool is_support;
    const sup_vrm_joint *spring;
    uint32_t tip_joint; // or SUP_NO_JOINT
    sup_vec3 tail;
    float length;        // m: of its bone
    float distance;      // m along the bones above it
    uint32_t next;       // the joint whose bone follows in its strand, or SUP_NO_JOINT
    uint32_t run;        // bones from here to the end of its strand
    uint32_t generation; // of its bone, or of one that would start a strand here
    uint32_t support;
    uint32_t still_support; // the lowest at or above it that does not swing
    uint32_t strands_below;
} sup_joint_draft;

typedef struct sup_chain_draft {
    const sup_chain_asset_def *def;
    sup_chain_asset *asset;
    sup_pool scratch;
    sup_joint_draft *joints;
    sup_error *error;
} sup_chain_draft;

extern const sup_def_table sup_chain_asset_table;

sup_status sup_chain_check_skeleton(const sup_chain_asset_def *def, sup_error *error);
sup_status sup_chain_check_springs(const sup_chain_asset_def *def, sup_error *error);

// Either decides which joints have bones, and where those end.
sup_status sup_chain_find_bones(sup_chain_draft *draft);
sup_status sup_chain_find_springs(sup_chain_draft *draft);

sup_status sup_chain_lay_bundles(sup_chain_draft *draft);
sup_status sup_chain_lay_links(sup_chain_draft *draft);
sup_status sup_chain_lay_springs(sup_chain_draft *draft);

static inline uint32_t draft_support(const sup_chain_draft *draft, uint32_t joint) {
    return joint == SUP_NO_JOINT ? 0 : draft->joints[joint].support;
}

#endif
