#include "world/jiggles.h"

#include "core/tasks.h"

sup_jiggle_world sup_world_for_jiggles(const sup_world *world) {
    return (sup_jiggle_world){world_step_time(world),
                              1 / world->def.step_rate,
                              (float)(sup_world_phase(world) / world->def.step_rate),
                              true,
                              world->def.gravity,
                              &world->def.scheduler};
}

void sup_jiggles_begin_update(sup_world *world, float dt) {
    SUP_EACH_OBJECT (sup_live_jiggle, jiggle, &world->jiggles) {
        if (jiggle_is_suspended(jiggle)) // the update may have no step to notice that
            jiggle->state->phase = SUP_JIGGLE_SUSPENDED;
        else if (jiggle->state->phase == SUP_JIGGLE_RUNS &&
                 !sup_inertia_is_plain(&jiggle->def.inertia))
            sup_inertia_begin_update(&jiggle->inertia, dt);
    }
}

typedef struct step_job {
    void *const *jiggles;
    sup_jiggle_world world;
    uint64_t most_work; // of one that is stepped here
} step_job;

static void step_jiggles(uint32_t begin, uint32_t end, void *user) {
    const step_job *job = user;
    for (uint32_t i = begin; i < end; i++)
        if (jiggle_work(job->jiggles[i]) <= job->most_work)
            sup_jiggle_step(job->jiggles[i], &job->world);
}

// A large one has all the threads to itself. The rest are then shared out whole.
void sup_jiggles_step(sup_world *world, bool ends_update) {
    uint32_t count = sup_registry_list(&world->jiggles);
    step_job job = {world->jiggles.objects, sup_world_for_jiggles(world), UINT64_MAX};
    job.world.ends_update = ends_update;
    uint64_t work = 0;
    if (has_threads(&world->def.scheduler)) {
        SUP_EACH_OBJECT (sup_live_jiggle, jiggle, &world->jiggles)
            work += jiggle_work(jiggle);
        job.most_work = most_work_to_share_whole(work);
        SUP_EACH_OBJECT (sup_live_jiggle, jiggle, &world->jiggles)
            if (jiggle_work(jiggle) > job.most_work) {
                work -= jiggle_work(jiggle);
                sup_jiggle_step(jiggle, &job.world);
            }
    }
    job.world.scheduler = NULL;
    sup_run_tasks(scheduler_for(&world->def.scheduler, work), step_jiggles, &job, count);
}

void sup_jiggles_end_update(sup_world *world) {
    SUP_EACH_OBJECT (sup_live_jiggle, jiggle, &world->jiggles)
        if (jiggle->state->phase == SUP_JIGGLE_WAITS_AN_UPDATE)
            jiggle->state->phase = SUP_JIGGLE_WAITS_A_STEP;
}

static bool was_resized_since_the_step(const sup_pose_node *node) {
    while (node && v3_equal(node->local.scale, node->last_scale))
        node = node->parent;
    return node != NULL;
}

void sup_world_reset_jiggle(sup_live_jiggle *jiggle) {
    sup_pose_hold(jiggle->mount);
    jiggle->mount->last_scale = jiggle->mount->local.scale;
    sup_jiggle_restart(jiggle);
    // The next step would take a resize that it already has for one still to come.
    if (sup_pose_is_under_way(jiggle->mount) || sup_pose_is_under_way(jiggle->holder))
        jiggle->state->phase = SUP_JIGGLE_WAITS_AN_UPDATE;
    else if (was_resized_since_the_step(jiggle->holder) || jiggle_is_stopped(jiggle))
        jiggle->state->phase = SUP_JIGGLE_WAITS_A_STEP;
    else
        jiggle->state->phase = SUP_JIGGLE_RUNS;
}

// The next step could not tell the two apart.
static bool jumps_within_a_resize(const sup_pose_node *node) {
    if (!node->teleported)
        return false;
    while (node && node->teleported)
        node = node->parent;
    return was_resized_since_the_step(node);
}

void sup_jiggles_teleport(sup_world *world, const sup_jump *jump) {
    SUP_EACH_OBJECT (sup_live_jiggle, jiggle, &world->jiggles) {
        // A skin is posed in the space of the mount's parent, so a jump of the mount alone takes
        // it.
        const sup_pose_node *mount = jiggle->mount;
        bool goes_alone = mount->teleported && !(mount->parent && mount->parent->teleported);
        bool goes = goes_alone || (jiggle->skin ? jiggle->holder : mount)->teleported;
        sup_matrix holder =
            matrix_of_axes(jiggle->state->holder_axes, jiggle->state->holder_origin);
        sup_inertia_teleport(&jiggle->inertia, jump);
        if (goes && jiggle->def.inertia.teleport == SUP_TELEPORT_RESET) {
            sup_world_reset_jiggle(jiggle);
            continue;
        }
        if (goes && (jiggle_is_stopped(jiggle) || jumps_within_a_resize(jiggle->holder)))
            jiggle->state->phase = SUP_JIGGLE_SUSPENDED; // it wakes without a kick
        if (goes)
            sup_jiggle_jump(jiggle, jump);
        holder = jiggle->holder->teleported ? jump_matrix(jump, holder) : holder;
        matrix_store_axes(jiggle->state->holder_axes, &holder);
        jiggle->state->holder_origin = holder.origin;
    }
}

void sup_jiggles_shift_origin(sup_world *world, sup_dvec3 origin) {
    SUP_EACH_OBJECT (sup_live_jiggle, jiggle, &world->jiggles) {
        dv3_shift(&jiggle->state->mount_origin, origin);
        dv3_shift(&jiggle->state->holder_origin, origin);
        sup_inertia_shift_origin(&jiggle->inertia, origin);
    }
}
