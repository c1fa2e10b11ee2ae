#include "chain/snapshot.h"

#include "chain/skeleton.h"
#include "core/hash.h"

static void stream_pose(sup_stream *s, sup_live_chain *chain) {
    const sup_chain_asset *asset = chain->asset;
    STREAM_FIELDS(s, chain->is_posing, chain->pose_progress);
    STREAM_ARRAY(s, chain->shown, chain->nodes ? asset->joint_count : 0);
    bool was_posed = sup_stream_count(s, skeleton_is_posed(chain));
    if (!skeleton_is_posed(chain))
        return;
    void *own[] = {chain->pose.positions, chain->pose.scales, chain->pose.rotations,
                   chain->locals.places, chain->locals.turns};
    const void *rest[] = {asset->rest.positions, asset->rest.scales, asset->rest.rotations,
                          asset->rest_frames.places, asset->rest_frames.turns};
    for (size_t i = 0; i < sizeof own / sizeof *own; i++) {
        size_t size = asset->joint_count * (i < 2 ? sizeof(sup_vec3) : sizeof(sup_float4));
        if (was_posed)
            sup_stream_bytes(s, own[i], size);
        else
            memcpy(own[i], rest[i], size);
    }
}

void sup_chain_stream(sup_stream *s, sup_live_chain *chain) {
    const sup_chain_asset *asset = chain->asset;
    size_t size = (size_t)((char *)(chain->supports.turns + last_generation(asset).end_support) -
                           (char *)chain->state);
    uint32_t colliders = asset->is_vrm ? asset->collider_count : 0;
    if (!chain->asset_digest)
        chain->asset_digest = sup_hash_bytes(asset->joint_count, asset->rest.positions,
                                             asset->joint_count * sizeof(sup_vec3));
    sup_stream_fixed(s, chain->asset_digest);
    sup_stream_fixed(s, size);
    sup_stream_fixed(s, colliders);
    sup_stream_fixed(s, 2U * asset->is_vrm + !chain->nodes);
    sup_stream_params(s, &chain->params);
    sup_stream_bytes(s, chain->state, size);
    STREAM(s, chain->inertia.jumping_update);
    STREAM_ARRAY(s, chain->spring_colliders, colliders); // which its stats look at
    stream_pose(s, chain);
}
