// The public calls on an emitter that runs.
#include "world/emitters.h"

#include "core/error.h"
#include "core/float_mode.h"
#include "particles/build.h"
#include "particles/family.h"
#include "particles/params.h"
#include "particles/schedule.h"
#include "particles/show/read.h"
#include "particles/tuning.h"

sup_status sup_world_find_emitter(sup_world *world, sup_emitter handle, sup_live_emitter **emitter,
                                  sup_error *error) {
    SUP_REQUIRE(world, error);
    *emitter = sup_registry_find(&world->emitters, handle.id);
    if (!*emitter)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "the emitter was destroyed, or never made");
    sup_world_refresh_pose(world);
    return SUP_OK;
}

static sup_status find_state(sup_world *world, sup_emitter handle, uint32_t state,
                             sup_live_emitter **emitter, sup_error *error) {
    SUP_TRY(sup_world_find_emitter(world, handle, emitter, error));
    if (state >= (*emitter)->state_count)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "state is %u; expected 0 to %u", state,
                        (*emitter)->state_count - 1U);
    return SUP_OK;
}

sup_status sup_emitter_get_spawned(sup_world *world, sup_emitter emitter, uint32_t index,
                                   sup_emitter *spawned, sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    SUP_REQUIRE(spawned, error);
    if (index >= found->event_count)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "there is no event %u; the emitter has %u",
                        index, (uint32_t)found->event_count);
    spawned->id = found->events[index].target ? found->events[index].target->id : 0;
    return SUP_OK;
}

sup_status sup_emitter_set_transform(sup_world *world, sup_emitter emitter,
                                     const sup_transform *transform, sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    return sup_pose_move(found->mount, transform, error);
}

sup_status sup_emitter_teleport(sup_world *world, sup_emitter emitter,
                                const sup_transform *transform, sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    return sup_world_teleport(world, found->mount, transform, error);
}

sup_status sup_emitter_set_suspended(sup_world *world, sup_emitter emitter, bool suspended,
                                     sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    sup_pose_suspend(found->mount, suspended);
    return SUP_OK;
}

static sup_status follow_change(sup_live_emitter *emitter, bool was_emitting, sup_error *error) {
    emitter->is_tuned = false;
    emitter->has_keys = true; // until it is tuned
    emitter->state.strand += was_emitting && !emitter->own.def.emitting;
    uint64_t host_mode = sup_float_mode_enter();
    return leave_with(host_mode, sup_family_make_room(emitter, error));
}

sup_status sup_emitter_set(sup_world *world, sup_emitter emitter, const char *param, float value,
                           sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    bool was_emitting = found->own.def.emitting;
    SUP_TRY(sup_driven_set(&found->own.params, param, value, error));
    return follow_change(found, was_emitting, error);
}

sup_status sup_emitter_bind(sup_world *world, sup_emitter emitter, uint32_t state,
                            const sup_binding *binding, sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(find_state(world, emitter, state, &found, error));
    SUP_REQUIRE(binding, error);
    sup_behaviour *behaviour = behaviour_of(found, state);
    const sup_param *param = sup_def_find(&sup_emitter_table, binding->param);
    if (state > 0 && param && !owns_row(behaviour, (size_t)(param - sup_emitter_table.rows)))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "state %u does not name %s, so it follows the emitter's", state,
                        param->name);
    bool was_emitting = found->own.def.emitting;
    SUP_TRY(sup_driven_bind(&behaviour->params, binding, emitter_time(found), NULL,
                            &world->def.allocator, error));
    return follow_change(found, was_emitting, error);
}

sup_status sup_emitter_emit(sup_world *world, sup_emitter emitter, uint32_t count,
                            sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    uint32_t *asked = &found->state.tally.asked;
    if (count > SUP_MAX_PARTICLES - *asked)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "the limit is %u births in a step",
                        SUP_MAX_PARTICLES);
    *asked += count;
    uint64_t host_mode = sup_float_mode_enter();
    return leave_with(host_mode, sup_family_allow_burst(found, count, error));
}

sup_status sup_emitter_seek(sup_world *world, sup_emitter emitter, double time, sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    SUP_TRY(sup_world_check_seek(world, time, 0, error));
    uint64_t host_mode = sup_float_mode_enter();
    int64_t goal = found->made_at + (int64_t)floor(time * world->def.step_rate + SUP_STEP_ROUNDING);
    sup_family_list(found);
    EACH_KIN (each, found)
        sup_world_rewind_emitter(world, each, goal);
    sup_world_start_emitters(world);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_emitter_set_callback(sup_world *world, sup_emitter emitter,
                                    sup_particle_callback *callback, void *user, sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    found->callback = callback;
    found->callback_user = user;
    return SUP_OK;
}

// What it does, the next step would do alike.
static sup_particle_world catch_up(sup_world *world, sup_live_emitter *emitter) {
    sup_world_start_emitters(world);
    sup_particle_world seen = sup_world_for_particles(world, SUP_TO_THE_CLOCK);
    if (!emitter->is_tuned) {
        sup_emitter_tune(emitter);
        sup_emitter_weather(emitter, &seen, emitter_time(emitter));
    }
    return seen;
}

static sup_status begin_reading(sup_world *world, sup_emitter emitter,
                                const sup_particle_query *query, sup_reading *reading,
                                sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    SUP_TRY(sup_query_adopt(query, &reading->query, error));
    reading->emitter = found;
    reading->world = catch_up(world, found);
    reading->room = &world->sorting_room;
    return SUP_OK;
}

sup_status sup_emitter_read(sup_world *world, sup_emitter emitter, const sup_particle_query *query,
                            const sup_particle_buffers *buffers, uint32_t *count,
                            sup_error *error) {
    sup_reading reading;
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = begin_reading(world, emitter, query, &reading, error);
    return leave_with(
        host_mode, status == SUP_OK ? sup_read_instances(&reading, buffers, count, error) : status);
}

sup_status sup_emitter_read_vertices(sup_world *world, sup_emitter emitter,
                                     const sup_particle_query *query,
                                     sup_particle_vertices *vertices, sup_error *error) {
    sup_reading reading;
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = begin_reading(world, emitter, query, &reading, error);
    return leave_with(host_mode,
                      status == SUP_OK ? sup_read_vertices(&reading, vertices, error) : status);
}

sup_status sup_emitter_get_render(sup_world *world, sup_emitter emitter, uint32_t state,
                                  sup_particle_render *render, sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(find_state(world, emitter, state, &found, error));
    SUP_REQUIRE(render, error);
    uint64_t host_mode = sup_float_mode_enter();
    if (!found->is_waiting)
        catch_up(world, found);
    else
        sup_emitter_tune(found);
    *render = sup_render_of(found, state);
    return leave_with(host_mode, SUP_OK);
}

static bool is_finished(sup_live_emitter *emitter) {
    bool is_busy =
        emitter->is_waiting || emitter->state.count > 0 || sup_schedule_has_more(emitter);
    sup_family_list(emitter);
    EACH_KIN (each, emitter)
        is_busy |= each->owner && each->state.count > 0;
    return !is_busy;
}

sup_status sup_emitter_get_stats(sup_world *world, sup_emitter emitter, sup_emitter_stats *stats,
                                 sup_error *error) {
    sup_live_emitter *found;
    SUP_TRY(sup_world_find_emitter(world, emitter, &found, error));
    SUP_TRY(sup_check_size(stats, "sup_emitter_stats",
                           SUP_SIZE_THROUGH(sup_emitter_stats, reserved), sizeof *stats, error));
    uint64_t host_mode = sup_float_mode_enter();
    catch_up(world, found);
    sup_emitter_stats whole = {stats->size,
                               found->state.count,
                               found->capacity,
                               found->swarm.width * (uint32_t)sizeof(sup_word),
                               found->state.born,
                               found->state.dropped,
                               .longest_life = sup_family_longest_life(found)};
    whole.finished = is_finished(found);
    sup_write_sized(stats, &whole);
    return leave_with(host_mode, SUP_OK);
}
