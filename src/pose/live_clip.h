// A clip in a world.
#ifndef SUP_POSE_LIVE_CLIP_H
#define SUP_POSE_LIVE_CLIP_H

#include "core/track.h"
#include "pose/pose.h"

typedef struct sup_live_channel {
    sup_pose_node *node;
    sup_property property;
    sup_track track; // without keys, it gives the property back to the host
    struct sup_live_channel *next_playing;
} sup_live_channel;

typedef struct sup_live_clip {
    sup_pool pool;
    sup_live_channel *channels;
    uint32_t channel_count;
    uint64_t era; // of the pose when it was made
    double start, offset, speed, fade;
    sup_dvec3 origin; // of the world when it was made, for the keys of nodes without a parent
    double period;    // 0 if it does not loop
    float *weights;   // room for one sample of morph weights while it fades
    bool is_covered;  // later clips have faded in over all of it
    sup_live_channel *first_playing;
    struct sup_live_clip *next_playing;
} sup_live_clip;

// The two ways to give a rotation share one.
static inline uint32_t channel_bit(const sup_live_channel *channel) {
    bool is_euler = channel->property == SUP_PROPERTY_EULER;
    return 1U << (is_euler ? SUP_PROPERTY_ROTATION : channel->property);
}

static inline void channel_cover(const sup_live_channel *channel) {
    channel->node->covered |= channel_bit(channel);
}

static inline bool channel_is_covered(const sup_live_channel *channel) {
    return channel->node->covered & channel_bit(channel);
}

static inline void clip_uncover(const sup_live_clip *clip) {
    for (uint32_t i = 0; i < clip->channel_count; i++)
        clip->channels[i].node->covered = 0;
}

#endif
