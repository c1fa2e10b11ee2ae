// The public calls on chains.
#include "world/chains.h"

#include "chain/read.h"
#include "chain/skeleton.h"
#include "core/error.h"
#include "core/float_mode.h"
#include "core/tasks.h"

enum { JOINT_READING_COST = 3 }; // ns

static sup_status find(sup_world *world, sup_chain handle, sup_live_chain **chain,
                       sup_error *error) {
    SUP_REQUIRE(world, error);
    *chain = sup_registry_find(&world->chains, handle.id);
    if (!*chain)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "the chain was destroyed, or never made");
    return SUP_OK;
}

static sup_status find_posed(sup_world *world, sup_chain handle, sup_live_chain **chain,
                             sup_error *error) {
    SUP_TRY(find(world, handle, chain, error));
    sup_world_refresh_pose(world);
    if (chain_is_suspended(*chain)) {
        uint64_t host_mode = sup_float_mode_enter();
        sup_skeleton_read_nodes(*chain);
        sup_float_mode_leave(host_mode);
    }
    return SUP_OK;
}

static void release(sup_world *world, sup_live_chain *chain) {
    sup_inertia_release(&chain->inertia);
    sup_skeleton_release(chain);
    if (chain->mount)
        sup_pose_remove_node(&world->pose, chain->mount);
    sup_driven_free(&chain->params);
    sup_pool_free(&chain->pool);
}

static sup_status set_up(sup_world *world, const sup_chain_def *given, sup_live_chain *chain,
                         sup_error *error) {
    sup_chain_def *def = &chain->def;
    chain->params = (sup_driven){.table = &sup_chain_table, .def = def};
    SUP_TRY(sup_def_adopt(&sup_chain_table, given, def, error));
    SUP_REQUIRE(def->asset, error);
    chain->asset = def->asset;
    sup_world_refresh_pose(world);
    sup_pose_node *mount;
    SUP_TRY(sup_pose_add_mount(&world->pose, def->node, &def->transform, &chain->pool.allocator,
                               &mount, error));
    chain->mount = mount;
    SUP_TRY(sup_skeleton_make(chain, &world->pose, error));
    SUP_TRY(sup_inertia_make(&chain->inertia, &def->inertia, &world->pose, chain->holder, error));
    SUP_TRY(sup_chain_build(chain, world->def.isa, world_step_time(world), error));
    uint32_t at_once = world->def.scheduler.run ? sup_registry_list(&world->chains) + 1 : 1;
    SUP_TRY(sup_chain_rooms_reserve(&world->chain_rooms, chain, at_once, error));
    sup_skeleton_wake(chain);
    sup_world_reset_chain(world, chain);
    return SUP_OK;
}

sup_status sup_chain_create(sup_world *world, const sup_chain_def *def, sup_chain *chain,
                            sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(chain, error);
    SUP_TRY(sup_registry_reserve(&world->chains, &world->def.allocator, error));
    sup_live_chain *made = SUP_NEW_OWNER(&world->def.allocator, sup_live_chain);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(host_mode, set_up(world, def, made, error));
    if (status != SUP_OK) {
        release(world, made);
        return status;
    }
    chain->id = sup_registry_add(&world->chains, made);
    world->chain_waves = 0;
    return SUP_OK;
}

sup_status sup_chain_destroy(sup_world *world, sup_chain chain, sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find(world, chain, &found, error));
    sup_registry_remove(&world->chains, chain.id);
    release(world, found);
    world->chain_waves = 0;
    return SUP_OK;
}

void sup_world_free_chains(sup_world *world) {
    for (uint32_t i = 0, count = sup_registry_list(&world->chains); i < count; i++)
        release(world, world->chains.objects[i]);
    sup_pool_free(&world->chains.pool);
    sup_pool_free(&world->chain_rooms.pool);
}

static sup_status find_movable(sup_world *world, sup_chain handle, sup_live_chain **chain,
                               sup_error *error) {
    SUP_TRY(find(world, handle, chain, error));
    if ((*chain)->nodes)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, SUP_CHAIN_TAKES_NO_TRANSFORM);
    return SUP_OK;
}

sup_status sup_chain_set_transform(sup_world *world, sup_chain chain,
                                   const sup_transform *transform, sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find_movable(world, chain, &found, error));
    prefetch_bytes(found->mount, sizeof *found->mount); // the step goes through it several times
    prefetch_far(&found->state->waits);
    return sup_pose_move(found->mount, transform, error);
}

sup_status sup_chain_teleport(sup_world *world, sup_chain chain, const sup_transform *transform,
                              sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find_movable(world, chain, &found, error));
    return sup_world_teleport(world, found->mount, transform, error);
}

sup_status sup_chain_set_suspended(sup_world *world, sup_chain chain, bool suspended,
                                   sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find(world, chain, &found, error));
    sup_pose_suspend(found->mount, suspended);
    return SUP_OK;
}

sup_status sup_chain_set_pose(sup_world *world, sup_chain chain, sup_array positions,
                              sup_array rotations, sup_array scales, sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find(world, chain, &found, error));
    uint64_t host_mode = sup_float_mode_enter();
    return leave_with(host_mode, sup_skeleton_set_pose(found, positions, rotations, scales, error));
}

sup_status sup_chain_read(sup_world *world, sup_chain chain, sup_buffer rotations,
                          sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find_posed(world, chain, &found, error));
    SUP_REQUIRE(rotations.data, error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_chain_world seen = sup_world_for_chains(world);
    sup_chain_show(found, &seen, rotations);
    return leave_with(host_mode, SUP_OK);
}

typedef struct crowd_reading {
    const sup_registry *registry;
    const sup_chain *handles;
    const sup_buffer *rotations;
    sup_chain_world world;
} crowd_reading;

// From the end, since what was stepped last is still in the cache.
static void read_chains(uint32_t begin, uint32_t end, void *user) {
    const crowd_reading *job = user;
    for (uint32_t i = end; i-- > begin;) {
        uint32_t after = i > begin ? i - 1 : i;
        const sup_live_chain *chain = sup_registry_find(job->registry, job->handles[i].id);
        const sup_live_chain *next = sup_registry_find(job->registry, job->handles[after].id);
        if (chain)
            sup_chain_show_before(chain, &job->world, job->rotations[i], after < i ? next : NULL,
                                  job->rotations[after]);
    }
}

sup_status sup_chains_read(sup_world *world, const sup_chain *chains, uint32_t count,
                           const sup_buffer *rotations, sup_error *error) {
    SUP_REQUIRE(world, error);
    if (count == 0)
        return SUP_OK;
    SUP_REQUIRE(chains, error);
    SUP_REQUIRE(rotations, error);
    uint64_t joints = 0;
    for (uint32_t i = 0; i < count; i++) {
        sup_live_chain *found;
        if (chains[i].id == 0)
            continue;
        if (find_posed(world, chains[i], &found, NULL) != SUP_OK)
            return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE,
                            "chains[%u] was destroyed, or never made", i);
        if (!rotations[i].data)
            return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "rotations[%u].data is null", i);
        joints += found->asset->joint_count;
    }
    uint64_t host_mode = sup_float_mode_enter();
    crowd_reading job = {&world->chains, chains, rotations, sup_world_for_chains(world)};
    sup_run_tasks(scheduler_for(&world->def.scheduler, joints * JOINT_READING_COST), read_chains,
                  &job, count);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_chain_read_matrices(sup_world *world, sup_chain chain, sup_matrix *matrices,
                                   sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find_posed(world, chain, &found, error));
    SUP_REQUIRE(matrices, error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_chain_world seen = sup_world_for_chains(world);
    sup_chain_show_matrices(found, &seen, matrices);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_chain_read_bones(sup_world *world, sup_chain chain, sup_bone *bones, sup_bone *links,
                                sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find_posed(world, chain, &found, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_chain_world seen = sup_world_for_chains(world);
    return leave_with(host_mode, sup_chain_show_bones(found, &seen, bones, links, error));
}

sup_status sup_chain_set(sup_world *world, sup_chain chain, const char *param, float value,
                         sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find(world, chain, &found, error));
    SUP_TRY(sup_chain_check_param(found, param, error));
    return sup_driven_set(&found->params, param, value, error);
}

sup_status sup_chain_bind(sup_world *world, sup_chain chain, const sup_binding *binding,
                          sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find(world, chain, &found, error));
    return sup_chain_take_binding(found, binding, world_step_time(world), error);
}

sup_status sup_chain_reset(sup_world *world, sup_chain chain, sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find_posed(world, chain, &found, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_world_reset_chain(world, found);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_chain_get_stats(sup_world *world, sup_chain chain, sup_chain_stats *stats,
                               sup_error *error) {
    sup_live_chain *found;
    SUP_TRY(find(world, chain, &found, error));
    SUP_TRY(sup_check_size(stats, "sup_chain_stats", SUP_SIZE_THROUGH(sup_chain_stats, pin_center),
                           sizeof *stats, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_chain_world seen = sup_world_for_chains(world);
    sup_chain_stats whole = sup_chain_measure(found, &seen);
    sup_write_sized(stats, &whole);
    return leave_with(host_mode, SUP_OK);
}
