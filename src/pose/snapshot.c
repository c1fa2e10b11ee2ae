#include "pose/snapshot.h"

#include "core/hash.h"
#include "pose/live_clip.h"
#include "pose/path.h"

// Returns false if the node's path is not the snapshot's.
static bool stream_node(sup_stream *s, sup_pose_node *node) {
    const sup_registry *all = &node->pose->nodes;
    sup_stream_fixed(s, node->parent ? sup_registry_place(all, node->parent->id) : 0);
    sup_stream_fixed(s, node->morph_count);
    STREAM_FIELDS(s, node->swung, node->still_steps);
    STREAM_FIELDS(s, node->set, node->matrix);
    STREAM_ARRAY(s, node->set_weights, node->morph_count);
    STREAM_ARRAY(s, node->weights, node->morph_count);
    return sup_path_stream(s, node);
}

static uint64_t digest_of(const sup_pose *pose, const sup_live_clip *clip, uint64_t digest) {
    const double timing[] = {clip->start, clip->offset, clip->speed, clip->fade, clip->period};
    digest = sup_hash_bytes(digest, timing, sizeof timing);
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const sup_live_channel *channel = &clip->channels[i];
        digest = hash_word(digest, sup_registry_place(&pose->nodes, channel->node->id));
        digest = hash_word(digest, channel->track.digest + channel->property);
    }
    return digest;
}

// Returns false if they are not the snapshot's.
static bool stream_clips(sup_stream *s, sup_pose *pose) {
    uint64_t digest = 0;
    SUP_EACH_OBJECT (sup_live_clip, clip, &pose->clips)
        digest = digest_of(pose, clip, digest);
    size_t start = sup_stream_begin_bound(s, digest);
    if (!start)
        return false;
    SUP_EACH_OBJECT (sup_live_clip, clip, &pose->clips)
        STREAM(s, clip->origin);
    sup_stream_end_bound(s, start);
    return true;
}

void sup_pose_stream(sup_stream *s, sup_pose *pose) {
    bool is_same = true;
    SUP_EACH_OBJECT (sup_pose_node, node, &pose->nodes)
        is_same &= stream_node(s, node);
    is_same &= stream_clips(s, pose);
    pose->stale |= pose->new_are_stale; // a snapshot knows no eras
    pose->new_are_stale = false;
    STREAM(s, pose->stale);
    if (!s->from)
        return;

    // Which clips show follows from the time alone.
    pose->may_uncover = true;
    pose->playing_until = -INFINITY;
    sup_pose_list_awake(pose);
    if (is_same)
        return;
    pose->stale = true;
    SUP_EACH_OBJECT (sup_pose_node, node, &pose->nodes)
        sup_pose_wake(node);
}

void sup_skin_stream(sup_stream *s, sup_live_skin *skin) {
    const sup_skin_shape *shape = &skin->at_step;
    sup_stream_fixed(s, skin->joint_count);
    sup_stream_fixed(s, skin->mesh.vertex_count);
    sup_stream_fixed(s, skin->mesh.morph_count);
    STREAM(s, skin->swung);
    STREAM_FIELDS(s, skin->version, skin->jumped_at);
    STREAM_ARRAY(s, shape->matrices, skin->joint_count);
    STREAM_ARRAY(s, shape->positions, skin->mesh.vertex_count);
    for (uint32_t i = 0; i < skin->mesh.morph_count; i++)
        STREAM(s, shape->morphs[i].weight);
}
