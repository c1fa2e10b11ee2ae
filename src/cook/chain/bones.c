// Finds the bones below the roots, or those of VRM spring bones.
#include "cook/chain/draft.h"

typedef struct branch {
    bool is_root, swings, has_child;
    float reach; // m: the longest way down from its joint
    float best;  // and the longest that starts with a bone
} branch;

static sup_status mark_below_roots(const sup_chain_draft *draft, branch *branches) {
    const sup_chain_asset_def *def = draft->def;
    for (uint32_t i = 0; i < def->root_count; i++) {
        if (branches[def->roots[i]].is_root)
            return SUP_FAIL(draft->error, SUP_ERROR_INVALID_ARGUMENT,
                            "joint %u is listed twice as a root", def->roots[i]);
        branches[def->roots[i]].is_root = true;
    }
    for (uint32_t j = 0; j < def->joint_count; j++) {
        bool is_below = def->parents[j] != SUP_NO_JOINT && branches[def->parents[j]].swings;
        if (is_below && branches[j].is_root)
            return SUP_FAIL(draft->error, SUP_ERROR_INVALID_ARGUMENT,
                            "joint %u is a root, and is also below one", j);
        branches[j].swings = is_below || branches[j].is_root;
    }
    return SUP_OK;
}

static void add_tail(sup_chain_draft *draft, uint32_t j) {
    sup_joint_draft *joint = &draft->joints[j];
    float scale = fabsf(joint->frame.scale);
    if (draft->def->tail < SUP_SHORTEST_BONE || scale < 1e-12F)
        return;
    sup_similarity local = frames_get(draft->asset->rest_frames, j),
                   undo = similarity_invert(local);
    sup_vec3 onward = v3_normalize_or(similarity_direction(&undo, local.position), v3(0, 1, 0));
    joint->tail = v3_scale(onward, draft->def->tail / scale);
    joint->length = draft->def->tail;
    joint->is_bone = true;
}

// Children come last first, so of two that are as long but for rounding, the first wins.
static void offer_as_tip(sup_chain_draft *draft, branch *branches, uint32_t j) {
    uint32_t parent = draft->def->parents[j];
    sup_joint_draft *above = &draft->joints[parent];
    float length = v3_length(draft->asset->rest.positions[j]) * fabsf(above->frame.scale);
    float reach = length + branches[j].reach;
    branches[parent].has_child = true;
    branches[parent].reach = max_f(branches[parent].reach, reach);
    if (length < SUP_SHORTEST_BONE || reach < 0.9999F * branches[parent].best)
        return;
    branches[parent].best = reach;
    above->is_bone = true;
    above->tip_joint = j;
    above->length = length;
    above->next = draft->joints[j].is_bone ? j : SUP_NO_JOINT;
}

sup_status sup_chain_find_bones(sup_chain_draft *draft) {
    const sup_chain_asset_def *def = draft->def;
    branch *branches = SUP_TAKE(&draft->scratch, branch, def->joint_count);
    if (!branches)
        return SUP_FAIL_MEMORY(draft->error);
    SUP_TRY(mark_below_roots(draft, branches));
    for (uint32_t j = def->joint_count; j-- > 0;) {
        if (branches[j].swings && !branches[j].has_child) {
            add_tail(draft, j);
            branches[j].reach = draft->joints[j].length;
        }
        if (branches[j].swings && !branches[j].is_root)
            offer_as_tip(draft, branches, j);
    }
    return SUP_OK;
}

static void need_support(sup_chain_draft *draft, uint32_t joint) {
    if (joint != SUP_NO_JOINT)
        draft->joints[joint].is_support = true;
}

sup_status sup_chain_find_springs(sup_chain_draft *draft) {
    const sup_chain_asset_def *def = draft->def;
    for (const sup_vrm_joint *s = def->vrm_joints; s < def->vrm_joints + def->vrm_joint_count;
         s++) {
        sup_joint_draft *joint = &draft->joints[s->joint];
        if (joint->spring)
            return SUP_FAIL(draft->error, SUP_ERROR_INVALID_ARGUMENT,
                            "joint %u is listed twice as a VRM joint", s->joint);
        joint->spring = s;
        joint->tail = s->tail;
        joint->length = v3_length(s->tail) * fabsf(joint->frame.scale);
        joint->is_bone = joint->length >= SUP_SHORTEST_BONE;
        need_support(draft, s->center);
    }
    for (uint32_t i = 0; i < def->vrm_collider_count; i++)
        need_support(draft, def->vrm_colliders[i].joint);
    for (uint32_t j = def->joint_count; j-- > 0;)
        if (def->parents[j] != SUP_NO_JOINT && draft->joints[j].is_bone &&
            draft->joints[def->parents[j]].is_bone)
            draft->joints[def->parents[j]].next = j;
    return SUP_OK;
}
