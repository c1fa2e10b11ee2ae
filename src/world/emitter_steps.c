#include "world/emitters.h"

#include "core/tasks.h"
#include "particles/family.h"
#include "particles/step.h"
#include "world/host.h"

sup_particle_world sup_world_for_particles(sup_world *world, sup_collider_span span) {
    uint32_t fields = sup_registry_list(&world->force_fields);
    double step = 1.0 / world->def.step_rate;
    return (sup_particle_world){step,
                                (float)(sup_world_phase(world) * step),
                                span,
                                world->update_count,
                                world->def.gravity,
                                world->def.wind.velocity,
                                &world->wind,
                                &world->broad,
                                world->force_fields.objects,
                                fields,
                                &world->def.scheduler};
}

void sup_world_rewind_emitter(sup_world *world, sup_live_emitter *emitter, int64_t goal) {
    sup_emitter_rewind(emitter, goal);
    world->has_waiting_emitters = true;
}

// Sub-emitters that already run can play a prewarm with it, if they are empty.
static void call_up_children(sup_live_emitter *emitter) {
    sup_family_list(emitter);
    EACH_KIN (each, emitter) {
        if (!each->is_waiting && !each->is_suspended && each->state.count == 0) {
            each->is_waiting = each->is_stirred = true;
            each->goal = each->state.clock;
        }
    }
}

void sup_world_start_emitters(sup_world *world) {
    if (!world->has_waiting_emitters)
        return;
    world->has_waiting_emitters = false;
    SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters)
        if (emitter->is_waiting && emitter->own.def.prewarm > 0 &&
            emitter->made_at <= (int64_t)world->step_count)
            call_up_children(emitter);
    sup_live_emitter *first = NULL, **link = &first;
    SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters) {
        if (emitter->made_at > (int64_t)world->step_count) {
            world->has_waiting_emitters = true;
        } else if (emitter->is_waiting) {
            *link = emitter;
            link = &emitter->next_starting;
        }
    }
    *link = NULL;
    if (!first)
        return;
    sup_world_refresh_pose(world);
    sup_force_fields_begin_step(world, world_step_time(world));
    sup_particle_world seen = sup_world_for_particles(world, SUP_STANDING);
    sup_wind wind = world->wind; // which is still until the first step
    sup_wind_advance(&wind, world->def.wind.velocity, world->def.wind.turbulence, 0);
    seen.wind = &wind;
    sup_emitters_start(first, &seen);
}

typedef struct move_job {
    void *const *emitters;
    sup_particle_world world;
} move_job;

// Nanoseconds, roughly.
static uint64_t work_of(const sup_live_emitter *emitter) {
    return 100 + hop_work(emitter, emitter->state.count);
}

static void move_emitters(uint32_t begin, uint32_t end, void *user) {
    const move_job *job = user;
    for (uint32_t i = begin; i < end; i++) {
        sup_live_emitter *emitter = job->emitters[i];
        if (i + 2 < end)
            prefetch_emitter(job->emitters[i + 2]);
        if (!emitter->is_waiting && !emitter->is_large)
            sup_emitter_move(emitter, &job->world, i + 1 < end ? job->emitters[i + 1] : NULL);
    }
}

// Each large one has all the threads to itself. Returns the work of the rest.
static uint64_t move_large_emitters(sup_world *world, const sup_particle_world *seen) {
    uint64_t work = 0, largest = 0;
    SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters) {
        work += work_of(emitter);
        largest = work_of(emitter) > largest ? work_of(emitter) : largest;
        if (emitter->is_large)
            emitter->is_large = false;
    }
    uint64_t most = most_work_to_share_whole(work);
    if (largest <= most)
        return work;
    SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters) {
        emitter->is_large = !emitter->is_waiting && work_of(emitter) > most;
        if (emitter->is_large) {
            work -= work_of(emitter);
            sup_emitter_move(emitter, seen, NULL);
        }
    }
    return work;
}

void sup_emitters_step(sup_world *world, uint32_t steps_left) {
    uint32_t count = sup_registry_list(&world->emitters);
    if (count == 0)
        return;
    SUP_EACH_AWAKE (node, &world->pose)
        if (node->emitter)
            node->emitter->is_stirred = true;
    move_job job = {world->emitters.objects, sup_world_for_particles(world, SUP_OVER_THE_STEP)};
    job.world.lead += (float)(steps_left * job.world.step);
    const sup_scheduler *scheduler = &world->def.scheduler;
    uint64_t work = has_threads(scheduler) ? move_large_emitters(world, &job.world) : 0;
    const sup_scheduler *between = count > 1 ? scheduler_for(scheduler, work) : NULL;
    job.world.scheduler = between ? NULL : scheduler; // a burst may yet make one large
    sup_run_tasks(between, move_emitters, &job, count);
    job.world.scheduler = scheduler;
    bool calls_back = false;
    SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters) {
        if (emitter->event_count > 0 && !emitter->is_waiting)
            sup_emitter_act(emitter, &job.world);
        calls_back |= emitter->callback != NULL;
    }
    if (calls_back)
        SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters)
            if (emitter->callback && !emitter->is_waiting)
                sup_emitter_call_back(emitter);
}

void sup_emitters_shift_origin(sup_world *world, sup_dvec3 origin) {
    SUP_EACH_OBJECT (sup_live_emitter, emitter, &world->emitters) {
        dv3_shift(&emitter->state.origin, origin);
        dv3_shift(&emitter->state.anchor, origin);
        dv3_shift(&emitter->state.noise_zero, origin);
        dv3_shift(&emitter->state.matrix.origin, origin);
        for (uint32_t s = 0; s < emitter->state_count; s++)
            dv3_shift(&behaviour_of(emitter, s)->def.region.center, origin);
        for (uint32_t i = 0; i < emitter->event_count; i++)
            dv3_shift(&emitter->events[i].def.zone.center, origin);
    }
}
