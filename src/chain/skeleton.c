#include "chain/skeleton.h"

#include "core/error.h"
#include "core/strided.h"

static sup_pose_node *node_of(const sup_live_chain *chain, uint32_t joint) {
    return chain->nodes && joint != SUP_NO_JOINT ? chain->nodes[joint] : NULL;
}

sup_status sup_skeleton_own_pose(sup_live_chain *chain, sup_error *error) {
    const sup_chain_asset *asset = chain->asset;
    if (skeleton_is_posed(chain))
        return SUP_OK;
    sup_skeleton_pose pose =
        sup_skeleton_pose_take(&chain->pool, asset->joint_count + 1, &asset->rest);
    sup_frames locals = sup_frames_take(&chain->pool, asset->joint_count + 1);
    if (chain->pool.failed) {
        chain->pool.failed = false; // it may be tried again
        return SUP_FAIL_MEMORY(error);
    }
    for (uint32_t j = 0; j <= asset->joint_count; j++)
        frames_put(locals, j, frames_get(asset->rest_frames, j));
    chain->pose = pose;
    chain->locals = locals;
    return SUP_OK;
}

static sup_status check_node(const sup_live_chain *chain, uint32_t joint, const sup_pose_node *node,
                             sup_error *error) {
    uint32_t parent = chain->asset->parents[joint];
    sup_transform identity = sup_transform_identity();
    if (parent == SUP_NO_JOINT && node->parent != chain->mount->parent)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "joint %u has no parent, so its node must be a child of the def's node",
                        joint);
    if (parent == SUP_NO_JOINT && !transforms_equal(&chain->mount->goal, &identity))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, SUP_CHAIN_TAKES_NO_TRANSFORM);
    if (parent != SUP_NO_JOINT && (!node->parent || node->parent != chain->nodes[parent]))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the node of joint %u is not a child of that of its parent, joint %u",
                        joint, parent);
    if (node->chain && chain->asset->cells[joint] != SUP_NONE)
        return SUP_FAIL(error, SUP_ERROR_IN_USE, "the node of joint %u already swings in a chain",
                        joint);
    return SUP_OK;
}

sup_status sup_skeleton_make(sup_live_chain *chain, const sup_pose *pose, sup_error *error) {
    const sup_chain_asset *asset = chain->asset;
    chain->pose = asset->rest;
    chain->locals = asset->rest_frames;
    chain->holder = chain->mount;
    if (!chain->def.joints)
        return SUP_OK;
    SUP_TRY(sup_skeleton_own_pose(chain, error));
    chain->nodes = sup_pool_take(&chain->pool, asset->joint_count, sizeof(void *));
    chain->shown = SUP_TAKE(&chain->pool, sup_float4, asset->joint_count);
    if (chain->pool.failed)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t j = 0; j < asset->joint_count; j++) {
        sup_pose_node *node;
        SUP_TRY(sup_pose_find(pose, chain->def.joints[j], true, &node, error));
        if (!node)
            continue;
        SUP_TRY(check_node(chain, j, node, error));
        chain->nodes[j] = node;
        node->users++;
        if (asset->cells[j] != SUP_NONE)
            node->chain = chain;
    }
    for (uint32_t s = asset->hub; s > 0 && chain->holder == chain->mount;
         s = asset->supports[s].parent)
        if (chain->nodes[asset->supports[s].joint])
            chain->holder = chain->nodes[asset->supports[s].joint];
    sup_skeleton_read_nodes(chain);
    return SUP_OK;
}

void sup_skeleton_release(sup_live_chain *chain) {
    for (uint32_t j = 0; chain->nodes && j < chain->asset->joint_count; j++) {
        sup_pose_node *node = chain->nodes[j];
        if (!node)
            continue;
        node->users--;
        if (node->chain == chain) {
            node->chain = NULL;
            node->pose->stale = true;
        }
    }
}

// What a joint is given, or else has.
static sup_transform given_transform(const sup_live_chain *chain, const sup_array arrays[3],
                                     uint32_t j) {
    const sup_skeleton_pose *pose = &chain->pose;
    sup_vec3 position = arrays[0].data ? array_vec3(arrays[0], j) : pose->positions[j];
    sup_quat rotation = quat_unpack(pose->rotations[j]);
    if (arrays[1].data)
        array_get(arrays[1], j, &rotation, sizeof rotation);
    return (sup_transform){{position.x, position.y, position.z},
                           rotation,
                           arrays[2].data ? array_vec3(arrays[2], j) : pose->scales[j]};
}

sup_status sup_skeleton_set_pose(sup_live_chain *chain, sup_array positions, sup_array rotations,
                                 sup_array scales, sup_error *error) {
    const sup_array arrays[3] = {positions, rotations, scales};
    uint32_t count = chain->asset->joint_count;
    sup_error cause;
    for (uint32_t j = 0; j < count; j++) {
        sup_transform given = given_transform(chain, arrays, j);
        if (!node_of(chain, j) && sup_transform_check(&given, &cause) != SUP_OK)
            return SUP_FAIL(error, cause.status, "joint %u: %s", j, cause.message);
    }
    SUP_TRY(sup_skeleton_own_pose(chain, error));
    for (uint32_t j = 0; j < count; j++) {
        if (node_of(chain, j))
            continue;
        sup_transform given = given_transform(chain, arrays, j);
        chain->pose.positions[j] = dv3_round(given.position);
        chain->pose.scales[j] = given.scale;
        if (rotations.data)
            chain->pose.rotations[j] = quat_pack(sup_quat_normalize(given.rotation));
    }
    chain->is_posing = true;
    return SUP_OK;
}

void sup_skeleton_follow(sup_live_chain *chain, double progress) {
    if (!chain->is_posing)
        return;
    float t =
        progress >= 1 ? 1 : (float)((progress - chain->pose_progress) / (1 - chain->pose_progress));
    for (uint32_t j = 0; j < chain->asset->joint_count; j++)
        frames_put(
            chain->locals, j,
            similarity_lerp(frames_get(chain->locals, j), skeleton_frame(&chain->pose, j), t));
    chain->is_posing = progress < 1;
    chain->pose_progress = chain->is_posing ? progress : 0;
}

void sup_skeleton_read_nodes(sup_live_chain *chain) {
    for (uint32_t j = 0; chain->nodes && j < chain->asset->joint_count; j++) {
        const sup_pose_node *node = chain->nodes[j];
        if (!node)
            continue;
        chain->pose.positions[j] = dv3_round(node->local.position);
        chain->pose.rotations[j] = quat_pack(node->local.rotation);
        chain->pose.scales[j] = node->local.scale;
        frames_put(chain->locals, j, skeleton_frame(&chain->pose, j));
    }
}

// Calls `visit` on the node at the head of each strand that hangs below no other.
static void visit_roots(const sup_live_chain *chain, void (*visit)(sup_pose_node *)) {
    const sup_chain_asset *asset = chain->asset;
    SUP_EACH_BUNDLE (bundle, asset, 0)
        for (uint32_t lane = 0; chain->nodes && lane < bundle->strand_count; lane++) {
            sup_pose_node *node = chain->nodes[asset->rows[bundle->first_row + 1].joint[lane]];
            if (node)
                visit(node);
        }
}

void sup_skeleton_turn_nodes(const sup_live_chain *chain) {
    for (uint32_t j = 0; j < chain->asset->joint_count; j++)
        if (chain->nodes[j] && chain->nodes[j]->chain == chain)
            chain->nodes[j]->local.rotation = quat_unpack(chain->shown[j]);
    visit_roots(chain, sup_pose_place_below);
}

void sup_skeleton_wake(const sup_live_chain *chain) {
    visit_roots(chain, sup_pose_wake);
}

static uint32_t count_chains_above(const sup_pose_node *node) {
    uint32_t count = 0;
    for (const sup_live_chain *last = node->chain; node; node = node->parent) {
        count += node->chain && node->chain != last;
        last = node->chain ? node->chain : last;
    }
    return count;
}

uint32_t sup_skeleton_wave(const sup_live_chain *chain) {
    uint32_t wave = count_chains_above(chain->mount);
    for (uint32_t s = 1; s < chain->asset->generations[0].end_support; s++) {
        sup_pose_node *node = node_of(chain, chain->asset->supports[s].joint);
        if (node && node->chain)
            wave = max_u(wave, 1 + count_chains_above(node));
    }
    return wave;
}

static sup_similarity frame_of_node(const sup_pose_node *node, sup_dvec3 origin) {
    if (node->parent)
        return similarity_of_matrix(&node->matrix, origin);
    return similarity_of(dv3_relative(node->local.position, origin), node->local.rotation,
                         node->local.scale);
}

void sup_skeleton_pose_supports(const sup_live_chain *chain, uint32_t generation, sup_dvec3 origin,
                                sup_frames frames) {
    const sup_chain_asset *asset = chain->asset;
    for (uint32_t s = generation_before(asset, generation).end_support;
         s < asset->generations[generation].end_support; s++) {
        const sup_support *support = &asset->supports[s];
        const sup_pose_node *node = s == 0 ? chain->mount : node_of(chain, support->joint);
        if (generation == 0 && node) {
            frames_put(frames, s, frame_of_node(node, origin));
            continue;
        }
        sup_similarity local = skeleton_base(chain, support->joint);
        uint32_t cell = asset->cells[support->joint];
        if (cell != SUP_NONE) {
            sup_quat swing = lane_quat(SUP_CELL_AT(chain->rows, swings[chain_newest(chain)], cell));
            local.rotation = asset->is_vrm ? swing : quat_multiply(swing, local.rotation);
        }
        frames_put(frames, s, similarity_multiply(frames_get(frames, support->parent), local));
    }
}
