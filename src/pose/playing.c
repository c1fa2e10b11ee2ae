// Which channels of the clips show at a time, and how they blend.
#include "pose/clips.h"

#include "pose/live_clip.h"

#define ROUNDING 1e-7 // s: a clip that starts at 0.1 has started at the step at 0.1

static double begins_at(const sup_live_clip *clip) {
    return clip->start - ROUNDING;
}

static double whole_at(const sup_live_clip *clip) {
    return begins_at(clip) + clip->fade;
}

static bool has_keys(const sup_live_channel *channel) {
    return channel->track.keys.count > 0;
}

// Later clips have marked what they cover.
static void choose_channels(sup_live_clip *clip, bool is_whole) {
    clip->first_playing = NULL;
    clip->is_covered = true;
    for (uint32_t i = clip->channel_count; i-- > 0;) {
        sup_live_channel *channel = &clip->channels[i];
        if (channel_is_covered(channel))
            continue;
        clip->is_covered = false;
        if (is_whole)
            channel_cover(channel);
        if (is_whole && !has_keys(channel))
            continue;
        channel->next_playing = clip->first_playing;
        clip->first_playing = channel;
        sup_pose_wake(channel->node);
    }
}

// Among those made in that era or since.
static void choose_from(sup_pose *pose, uint64_t era, double time) {
    pose->playing_until = INFINITY;
    pose->first_playing = NULL;
    for (uint32_t c = sup_registry_list(&pose->clips); c-- > 0;) {
        sup_live_clip *clip = pose->clips.objects[c];
        if (clip->era < era)
            break;
        if (clip->is_covered && !pose->may_uncover)
            continue;
        bool has_begun = time >= begins_at(clip), is_whole = time >= whole_at(clip);
        if (!is_whole)
            pose->playing_until =
                min_d(pose->playing_until, has_begun ? whole_at(clip) : begins_at(clip));
        clip->is_covered = false;
        if (!has_begun)
            continue;
        choose_channels(clip, is_whole);
        if (clip->is_covered)
            continue;
        clip->next_playing = pose->first_playing;
        pose->first_playing = clip;
    }
    for (const sup_live_clip *clip = pose->first_playing; clip; clip = clip->next_playing)
        clip_uncover(clip);
}

void sup_clips_choose(sup_pose *pose, double time) {
    if (time < pose->playing_until)
        return;
    choose_from(pose, 0, time);
    pose->may_uncover = false;
}

void sup_clips_choose_new(sup_pose *pose, double time) {
    choose_from(pose, pose->era, time);
    pose->playing_until = -INFINITY;
}

// Sets the channel's property, and no other.
static void sample_transform(const sup_live_clip *clip, const sup_live_channel *channel,
                             double time, sup_transform *into) {
    if (channel->property == SUP_PROPERTY_ROTATION) {
        into->rotation = sup_track_sample_rotation(&channel->track, time);
        return;
    }
    float value[3];
    sup_track_sample(&channel->track, time, value);
    if (channel->property == SUP_PROPERTY_POSITION)
        into->position = channel->node->parent ? (sup_dvec3){value[0], value[1], value[2]}
                                               : dv3_offset(clip->origin, v3_load(value));
    else if (channel->property == SUP_PROPERTY_EULER)
        into->rotation = sup_quat_from_euler(v3_load(value));
    else
        into->scale = v3_load(value);
}

static void play_whole(const sup_live_clip *clip, const sup_live_channel *channel, double time) {
    if (channel->property == SUP_PROPERTY_MORPH_WEIGHTS)
        sup_track_sample(&channel->track, time, channel->node->weights);
    else
        sample_transform(clip, channel, time, &channel->node->local);
}

static void fade_weights(const sup_live_channel *channel, double time, float share, float *room) {
    sup_pose_node *node = channel->node;
    const float *goal = has_keys(channel) ? room : node->set_weights;
    if (has_keys(channel))
        sup_track_sample(&channel->track, time, room);
    for (uint32_t i = 0; i < node->morph_count; i++)
        node->weights[i] = lerp_f(node->weights[i], goal[i], share);
}

static void fade_transform(const sup_live_clip *clip, const sup_live_channel *channel, double time,
                           float share, double progress) {
    sup_transform *local = &channel->node->local, goal = *local;
    if (has_keys(channel))
        sample_transform(clip, channel, time, &goal);
    else
        goal = sup_pose_host_transform(channel->node, progress);
    if (channel->property == SUP_PROPERTY_POSITION)
        local->position = dv3_lerp(local->position, goal.position, share);
    else if (channel->property == SUP_PROPERTY_SCALE)
        local->scale = v3_lerp(local->scale, goal.scale, share);
    else
        local->rotation = sup_quat_slerp(local->rotation, goal.rotation, share);
}

// Level at both ends, so that a fade changes no velocity at once.
static float faded_share(const sup_live_clip *clip, double time) {
    double t = max_d(0, time - clip->start) / clip->fade;
    return (float)(t * t * (3 - 2 * t));
}

void sup_clips_apply(const sup_pose *pose, double time, double progress) {
    for (const sup_live_clip *clip = pose->first_playing; clip; clip = clip->next_playing) {
        double own_time = clip->offset + max_d(0, time - clip->start) * clip->speed;
        own_time = sup_wrap_time(own_time, 0, clip->period);
        bool is_whole = time >= whole_at(clip) || clip->fade == 0;
        float share = is_whole ? 1 : faded_share(clip, time);
        for (const sup_live_channel *each = clip->first_playing; each; each = each->next_playing) {
            each->node->animated |= 1U << each->property;
            if (is_whole)
                play_whole(clip, each, own_time);
            else if (each->property == SUP_PROPERTY_MORPH_WEIGHTS)
                fade_weights(each, own_time, share, clip->weights);
            else
                fade_transform(clip, each, own_time, share, progress);
        }
    }
}
