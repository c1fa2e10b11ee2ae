#include "chain/step.h"

#include "chain/carry.h"
#include "chain/read.h"
#include "chain/skeleton.h"

// Returns false if it must start again.
static bool run(sup_live_chain *chain, const sup_chain_world *world, const sup_live_chain *next) {
    const sup_chain_asset *asset = chain->asset;
    sup_dvec3 origin = chain->holder->matrix.origin;
    sup_frames frames = asset->is_vrm ? chain->support_goals : chain->supports;
    sup_skeleton_pose_supports(chain, 0, origin, frames);
    sup_felt felt = sup_chain_carry(chain, frames, world);
    if (felt.resets)
        return false;
    if (chain->state->waits == SUP_CHAIN_WAKING) {
        sup_chain_lay(chain, world->time, 1 / world->step);
        return true;
    }
    sup_chain_job job = {asset,
                         chain->rows,
                         chain->locals,
                         chain->supports,
                         dv3_relative(chain->state->origin, origin),
                         sup_inertia_sway(&chain->def.inertia, &felt, origin, world->step),
                         .speed_limit = chain->def.inertia.particle_speed_limit};
    if (next)
        job.ahead = (sup_rows_ahead){next->rows, next->asset->row_count};
    return asset->is_vrm ? sup_chain_tick(chain, &job, world->time)
                         : sup_chain_swing(chain, &job, &felt, world);
}

// What its step reads before it comes to its rows.
static void prefetch_upkeep(const sup_live_chain *chain) {
    prefetch_bytes(chain->state, sizeof *chain->state);
    prefetch_bytes(chain->holder, sizeof *chain->holder);
    prefetch_bytes(chain->supports.places, 2 * 64);
    if (!chain->asset->is_vrm)
        return;
    prefetch_far(chain->support_goals.places);
    prefetch_far(chain->support_goals.turns);
    prefetch_far(chain->center_moves.places);
    prefetch_far(chain->center_moves.turns);
    prefetch_bytes(chain->spring_colliders,
                   min_u(chain->asset->collider_count, 16) * sizeof *chain->spring_colliders);
}

void sup_chain_step(sup_live_chain *chain, const sup_chain_world *world,
                    const sup_live_chain *next) {
    sup_chain_state *state = chain->state;
    if (next)
        prefetch_upkeep(next);
    sup_driven_update(&chain->params, world->time);
    sup_skeleton_follow(chain, world->progress);
    sup_skeleton_read_nodes(chain);
    bool hides = matrix_hides(&chain->holder->matrix);
    if ((state->waits && state->waits != SUP_CHAIN_WAKING) || hides || !run(chain, world, next))
        sup_chain_restart(chain, world->time);
    if (chain_is_suspended(chain) && !hides) {
        sup_inertia_rest(&chain->inertia);
        state->waits = SUP_CHAIN_WAKING;
    } else if (state->waits != SUP_CHAIN_WAITS_AN_UPDATE || world->progress >= 1)
        state->waits = hides ? SUP_CHAIN_WAITS_A_STEP : SUP_CHAIN_RUNS;
    if (chain->nodes)
        sup_chain_show(chain, world, (sup_buffer){&chain->shown->x, 0});
}
