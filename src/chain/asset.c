#include "chain/asset.h"

sup_frames sup_frames_take(sup_pool *pool, uint32_t count) {
    sup_float4 *both = SUP_TAKE(pool, sup_float4, (size_t)2 * count);
    return (sup_frames){both, both ? both + count : NULL};
}

sup_skeleton_pose sup_skeleton_pose_take(sup_pool *pool, uint32_t count,
                                         const sup_skeleton_pose *from) {
    sup_skeleton_pose pose = {.positions = SUP_TAKE(pool, sup_vec3, count)};
    pose.scales = SUP_TAKE(pool, sup_vec3, count);
    pose.rotations = SUP_TAKE(pool, sup_float4, count);
    for (uint32_t j = 0; !pool->failed && j < count; j++) {
        pose.positions[j] = from ? from->positions[j] : v3_all(0);
        pose.scales[j] = from ? from->scales[j] : v3_all(1);
        pose.rotations[j] = from ? from->rotations[j] : (sup_float4){0, 0, 0, 1};
    }
    return pose;
}

void sup_chain_asset_destroy(sup_chain_asset *asset) {
    if (asset)
        sup_pool_free(&asset->pool);
}
