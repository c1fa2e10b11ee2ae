#include "pose/clips.h"

#include "core/error.h"
#include "core/math.h"
#include "core/track.h"

#define ROW(field, type) SUP_ROW(sup_clip_def, field, type)

// clang-format off
static const sup_param rows[] = {
    {ROW(speed, FLOAT), 0, "", -1e3F, 1e3F, {1}, NULL, "Seconds of the clip played each second"},
    {ROW(loop, BOOL), 0, "", 0, 1, {0}, NULL, "Start again after the last key"},
};
// clang-format on

const sup_def_table sup_clip_table = {"sup_clip_def",
                                      sizeof(sup_clip_def),
                                      SUP_SIZE_THROUGH(sup_clip_def, start),
                                      0,
                                      SUP_ROWS(rows),
                                      0};

typedef struct channel {
    sup_pose_node *node;
    sup_property property;
    sup_track track;
} channel;

typedef struct clip {
    sup_pool pool;
    channel *channels;
    uint32_t channel_count;
    double start, speed;
    double period; // 0 if it does not loop
} clip;

static sup_status copy_channel(const sup_pose *pose, const sup_channel *given, sup_pool *pool,
                               channel *copy, sup_error *error) {
    static const char *const names[] = {"position", "rotation", "rotation", "scale",
                                        "morph weights"};
    SUP_TRY(sup_pose_find(pose, given->node, false, &copy->node, error));
    if ((uint32_t)given->property > SUP_PROPERTY_MORPH_WEIGHTS)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "a channel has an unknown property");
    copy->property = given->property;
    const char *name = names[given->property];
    if (given->property == SUP_PROPERTY_ROTATION)
        return sup_track_copy_rotations(&copy->track, &given->keys, name, pool, error);
    uint32_t width = given->property == SUP_PROPERTY_MORPH_WEIGHTS ? copy->node->morph_count : 3;
    if (width == 0)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "a channel animates the morph weights of a node that has none");
    return sup_track_copy(&copy->track, &given->keys, width, name, pool, error);
}

static sup_status copy_channels(const sup_pose *pose, const sup_clip_def *def, clip *made,
                                sup_error *error) {
    made->channels = SUP_TAKE(&made->pool, channel, def->channel_count);
    if (!made->channels)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < def->channel_count; i++) {
        const sup_keys *keys = &def->channels[i].keys;
        SUP_TRY(copy_channel(pose, &def->channels[i], &made->pool, &made->channels[i], error));
        if (def->loop)
            made->period = max_d(made->period, keys->times[keys->count - 1]);
    }
    return SUP_OK;
}

sup_status sup_clips_add(sup_pose *pose, const sup_clip_def *def, const sup_allocator *allocator,
                         sup_clip *handle, sup_error *error) {
    if (def->channel_count > 0)
        SUP_REQUIRE(def->channels, error);
    if (!isfinite(def->start))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "start is %g; expected a time", def->start);
    SUP_TRY(sup_registry_reserve(&pose->clips, allocator, error));
    clip *made = SUP_NEW_OWNER(allocator, clip);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    *made = (clip){made->pool, NULL, def->channel_count, def->start, def->speed, 0};
    sup_status status = copy_channels(pose, def, made, error);
    if (status != SUP_OK) {
        sup_pool_free(&made->pool);
        return status;
    }
    for (uint32_t i = 0; i < made->channel_count; i++) {
        made->channels[i].node->users++;
        sup_pose_wake(made->channels[i].node);
    }
    handle->id = sup_registry_add(&pose->clips, made);
    pose->stale = true;
    return SUP_OK;
}

sup_status sup_clips_remove(sup_pose *pose, sup_clip handle, sup_error *error) {
    clip *found = sup_registry_find(&pose->clips, handle.id);
    if (!found)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "the clip was destroyed, or never made");
    for (uint32_t i = 0; i < found->channel_count; i++) {
        found->channels[i].node->users--;
        sup_pose_wake(found->channels[i].node);
    }
    sup_registry_remove(&pose->clips, handle.id);
    sup_pool_free(&found->pool);
    pose->stale = true;
    return SUP_OK;
}

static void apply_channel(const channel *played, double time) {
    sup_pose_node *node = played->node;
    node->animated |= 1U << played->property;
    if (played->property == SUP_PROPERTY_MORPH_WEIGHTS) {
        sup_track_sample(&played->track, time, node->weights);
        return;
    }
    if (played->property == SUP_PROPERTY_ROTATION) {
        node->local.rotation = sup_track_sample_rotation(&played->track, time);
        return;
    }
    float value[3];
    sup_track_sample(&played->track, time, value);
    if (played->property == SUP_PROPERTY_POSITION)
        node->local.position = (sup_dvec3){value[0], value[1], value[2]};
    else if (played->property == SUP_PROPERTY_EULER)
        node->local.rotation = sup_quat_from_euler(v3_load(value));
    else
        node->local.scale = v3_load(value);
}

void sup_clips_apply(sup_pose *pose, double time) {
    for (uint32_t c = 0, count = sup_registry_list(&pose->clips); c < count; c++) {
        const clip *played = pose->clips.objects[c];
        double own_time = (time - played->start) * played->speed;
        if (time >= played->start)
            own_time = sup_wrap_time(own_time, 0, played->period);
        for (uint32_t i = 0; i < played->channel_count; i++)
            apply_channel(&played->channels[i], own_time);
    }
}

void sup_clips_free(sup_pose *pose) {
    for (uint32_t c = 0, count = sup_registry_list(&pose->clips); c < count; c++)
        sup_pool_free(&((clip *)pose->clips.objects[c])->pool);
    sup_pool_free(&pose->clips.pool);
}
