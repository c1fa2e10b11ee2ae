#include "pose/clips.h"

#include "core/error.h"
#include "core/math.h"
#include "pose/live_clip.h"

#define ROW(field, type) SUP_ROW(sup_clip_def, field, type)

// clang-format off
static const sup_param rows[] = {
    {ROW(speed, FLOAT), 0, "", -1e3F, 1e3F, {1}, NULL, "Seconds of the clip played each second"},
    {ROW(loop, BOOL), 0, "", 0, 1, {0}, NULL, "Start again after the last key"},
    {ROW(duration, FLOAT), 0, "s", 0, 1e9F, {0}, NULL, "The length of a loop; 0 ends it at the last key"},
    {ROW(fade, FLOAT), 0, "s", 0, 1e6F, {0}, NULL, "How long it takes to blend in"},
};
// clang-format on

const sup_def_table sup_clip_table = {"sup_clip_def",
                                      sizeof(sup_clip_def),
                                      SUP_SIZE_THROUGH(sup_clip_def, replaces),
                                      0,
                                      SUP_ROWS(rows),
                                      0};

static sup_status copy_channel(const sup_pose *pose, const sup_channel *given, sup_pool *pool,
                               sup_live_channel *copy, sup_error *error) {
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

// Gives `made` a channel without keys for each property that only `replaced` has.
static void take_over(sup_live_clip *made, const sup_live_clip *replaced) {
    for (uint32_t i = 0; i < made->channel_count; i++)
        channel_cover(&made->channels[i]);
    for (uint32_t i = 0; i < replaced->channel_count; i++) {
        const sup_live_channel *old = &replaced->channels[i];
        if (!channel_is_covered(old))
            made->channels[made->channel_count++] =
                (sup_live_channel){.node = old->node, .property = old->property};
    }
    clip_uncover(made);
}

static sup_status copy_channels(const sup_pose *pose, const sup_clip_def *def,
                                const sup_live_clip *replaced, sup_live_clip *made,
                                sup_error *error) {
    size_t room = (size_t)def->channel_count + (replaced ? replaced->channel_count : 0);
    uint32_t most_morphs = 0;
    double last_key = 0;
    made->channels = SUP_TAKE(&made->pool, sup_live_channel, room);
    if (!made->channels)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < def->channel_count; i++) {
        const sup_keys *keys = &def->channels[i].keys;
        SUP_TRY(copy_channel(pose, &def->channels[i], &made->pool, &made->channels[i], error));
        last_key = max_d(last_key, keys->times[keys->count - 1]);
        most_morphs = max_u(most_morphs, made->channels[i].node->morph_count);
    }
    if (def->loop)
        made->period = def->duration > 0 ? def->duration : last_key;
    if (replaced)
        take_over(made, replaced);
    if (def->fade > 0 && most_morphs > 0)
        made->weights = SUP_TAKE(&made->pool, float, most_morphs);
    return made->pool.failed ? SUP_FAIL_MEMORY(error) : SUP_OK;
}

static sup_status find_clip(const sup_pose *pose, sup_clip handle, sup_live_clip **found,
                            sup_error *error) {
    *found = sup_registry_find(&pose->clips, handle.id);
    return *found
               ? SUP_OK
               : SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "the clip was destroyed, or never made");
}

static void choose_again(sup_pose *pose) {
    pose->first_playing = NULL;
    pose->playing_until = -INFINITY;
}

sup_status sup_clips_add(sup_pose *pose, const sup_clip_def *def, const sup_allocator *allocator,
                         sup_clip *handle, sup_error *error) {
    sup_live_clip *replaced = NULL;
    if (def->channel_count > 0)
        SUP_REQUIRE(def->channels, error);
    SUP_TRY(sup_time_check("start", def->start, error));
    SUP_TRY(sup_time_check("offset", def->offset, error));
    if (def->replaces.id)
        SUP_TRY(find_clip(pose, def->replaces, &replaced, error));
    SUP_TRY(sup_registry_reserve(&pose->clips, allocator, error));
    sup_live_clip *made = SUP_NEW_OWNER(allocator, sup_live_clip);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    *made = (sup_live_clip){.pool = made->pool,
                            .channel_count = def->channel_count,
                            .era = pose->era,
                            .start = def->start,
                            .offset = def->offset,
                            .speed = def->speed,
                            .fade = def->fade};
    sup_status status = copy_channels(pose, def, replaced, made, error);
    if (status != SUP_OK) {
        sup_pool_free(&made->pool);
        return status;
    }
    for (uint32_t i = 0; i < made->channel_count; i++) {
        made->channels[i].node->users++;
        sup_pose_mark_stale(made->channels[i].node);
    }
    handle->id = sup_registry_add(&pose->clips, made);
    choose_again(pose);
    return SUP_OK;
}

sup_status sup_clips_remove(sup_pose *pose, sup_clip handle, sup_error *error) {
    sup_live_clip *found;
    SUP_TRY(find_clip(pose, handle, &found, error));
    for (uint32_t i = 0; i < found->channel_count; i++) {
        found->channels[i].node->users--;
        sup_pose_wake(found->channels[i].node);
    }
    pose->stale = true;
    pose->may_uncover |= !found->is_covered;
    sup_registry_remove(&pose->clips, handle.id);
    sup_pool_free(&found->pool);
    choose_again(pose);
    return SUP_OK;
}

void sup_clips_shift_origin(sup_pose *pose, sup_dvec3 origin) {
    for (uint32_t c = 0, count = sup_registry_list(&pose->clips); c < count; c++) {
        sup_live_clip *clip = pose->clips.objects[c];
        dv3_shift(&clip->origin, origin);
    }
}

void sup_clips_free(sup_pose *pose) {
    for (uint32_t c = 0, count = sup_registry_list(&pose->clips); c < count; c++)
        sup_pool_free(&((sup_live_clip *)pose->clips.objects[c])->pool);
    sup_pool_free(&pose->clips.pool);
}
