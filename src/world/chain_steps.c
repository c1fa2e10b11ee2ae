#include "world/chains.h"

#include "chain/carry.h"
#include "chain/read.h"
#include "chain/skeleton.h"
#include "chain/step.h"
#include "core/tasks.h"

sup_chain_world sup_world_for_chains(const sup_world *world) {
    return (sup_chain_world){world_step_time(world),
                             sup_world_phase(world) / world->def.step_rate,
                             1,
                             1 / world->def.step_rate,
                             world->def.gravity,
                             &world->wind,
                             &world->broad};
}

enum { VRM_ROW_COST = 200, ROW_COST = 1000 }; // ns

static uint32_t count_waves(sup_world *world) {
    if (world->chain_waves > 0)
        return world->chain_waves;
    world->chain_work = 0;
    SUP_EACH_OBJECT (sup_live_chain, chain, &world->chains) {
        chain->wave = sup_skeleton_wave(chain);
        world->chain_waves = max_u(world->chain_waves, chain->wave + 1);
        world->chain_work +=
            (uint64_t)chain->asset->row_count * (chain->asset->is_vrm ? VRM_ROW_COST : ROW_COST);
    }
    return world->chain_waves;
}

static bool suspends(const sup_live_chain *chain) {
    return chain->mount->suspended || chain->holder->suspended;
}

void sup_chains_begin_update(sup_world *world, float dt) {
    SUP_EACH_OBJECT (sup_live_chain, chain, &world->chains) {
        if (suspends(chain))
            chain->state->waits = SUP_CHAIN_SUSPENDED;
        else if (chain_is_suspended(chain))
            sup_skeleton_wake(chain);
        else if (!chain->state->waits && !sup_inertia_is_plain(&chain->def.inertia))
            sup_chain_watch_for_jumps(chain, dt);
    }
}

// The chains are cut into shares, each with a room of its own.
typedef struct wave_job {
    void *const *chains;
    uint32_t count, shares;
    const sup_chain_rooms *rooms;
    sup_chain_world world;
    uint32_t wave;
} wave_job;

static uint32_t start_of(const wave_job *job, uint32_t share) {
    return (uint32_t)((uint64_t)job->count * share / job->shares);
}

static void step_wave(uint32_t begin, uint32_t end, void *user) {
    const wave_job *job = user;
    for (uint32_t i = start_of(job, begin), last = start_of(job, end); i < last; i++) {
        sup_live_chain *chain = job->chains[i];
        if (i + 2 < last)
            prefetch_bytes(job->chains[i + 2], sizeof *chain);
        if (chain->wave != job->wave || suspends(chain))
            continue;
        sup_chain_rooms_enter(job->rooms, begin, chain);
        sup_chain_step(chain, &job->world, i + 1 < last ? job->chains[i + 1] : NULL);
    }
}

void sup_chains_step(sup_world *world, double progress) {
    uint32_t chains = sup_registry_list(&world->chains);
    wave_job job = {world->chains.objects,
                    chains,
                    min_u(chains, world->chain_rooms.count),
                    &world->chain_rooms,
                    sup_world_for_chains(world),
                    0};
    job.world.lead = 0; // the clock has already moved on to the end of the update
    job.world.progress = progress;
    for (; job.wave < count_waves(world); job.wave++) {
        sup_run_tasks(scheduler_for(&world->def.scheduler, world->chain_work), step_wave, &job,
                      job.shares);
        SUP_EACH_OBJECT (sup_live_chain, chain, &world->chains)
            if (chain->nodes && chain->wave == job.wave && !chain_is_suspended(chain))
                sup_skeleton_turn_nodes(chain);
    }
}

static void turn_nodes(const sup_world *world, const sup_live_chain *chain) {
    sup_chain_world seen = sup_world_for_chains(world);
    sup_chain_show(chain, &seen, (sup_buffer){&chain->shown->x, 0});
    sup_skeleton_turn_nodes(chain);
}

void sup_chains_turn_nodes(sup_world *world) {
    for (uint32_t wave = 0; wave < count_waves(world); wave++)
        SUP_EACH_OBJECT (sup_live_chain, chain, &world->chains)
            if (chain->nodes && chain->wave == wave && !chain_is_suspended(chain)) {
                sup_skeleton_read_nodes(chain);
                turn_nodes(world, chain);
            }
}

void sup_chains_end_update(sup_world *world, bool ends_on_step) {
    SUP_EACH_OBJECT (sup_live_chain, chain, &world->chains) {
        sup_skeleton_follow(chain, 1);
        if (!chain_is_suspended(chain))
            sup_skeleton_wake(chain);
        if (chain->state->waits == SUP_CHAIN_WAITS_AN_UPDATE)
            chain->state->waits = SUP_CHAIN_WAITS_A_STEP;
    }
    if (!ends_on_step)
        sup_chains_turn_nodes(world);
}

void sup_world_reset_chain(sup_world *world, sup_live_chain *chain) {
    sup_pose_hold(chain->mount);
    if (chain_is_suspended(chain))
        return;
    bool waits = sup_pose_is_under_way(chain->holder);
    sup_skeleton_follow(chain, 1);
    sup_chain_restart(chain, world_step_time(world));
    chain->state->waits = waits ? SUP_CHAIN_WAITS_AN_UPDATE : SUP_CHAIN_RUNS;
    if (chain->nodes)
        turn_nodes(world, chain);
}

static void teleport(sup_world *world, sup_live_chain *chain, const sup_jump *jump) {
    sup_inertia_teleport(&chain->inertia, jump);
    if (!chain->holder->teleported)
        return;
    if (chain->def.inertia.teleport == SUP_TELEPORT_RESET)
        sup_world_reset_chain(world, chain);
    else
        sup_chain_jump(chain, jump);
}

// By waves, since a chain that starts again moves those that hang from it.
void sup_chains_teleport(sup_world *world, const sup_jump *jump) {
    for (uint32_t wave = 0; wave < count_waves(world); wave++)
        SUP_EACH_OBJECT (sup_live_chain, chain, &world->chains)
            if (chain->wave == wave)
                teleport(world, chain, jump);
}

void sup_chains_shift_origin(sup_world *world, sup_dvec3 origin) {
    SUP_EACH_OBJECT (sup_live_chain, chain, &world->chains) {
        dv3_shift(&chain->state->origin, origin);
        dv3_shift(&chain->state->holder_origin, origin);
        sup_inertia_shift_origin(&chain->inertia, origin);
    }
}
