// A step of chains that are not VRM's. Each generation has its whole step before the next.
#include "chain/near.h"
#include "chain/skeleton.h"
#include "chain/step.h"
#include "core/lod.h"

#define LEAST_RATE 240 // substeps a second
#define MOST_RATE 960
enum { ROUNDS = 3 };

#define CURVE(field) sup_driven_curve(&chain->params, offsetof(sup_chain_def, field))

static void take_parameters(const sup_live_chain *chain, const sup_chain_world *world,
                            sup_chain_job *job) {
    job->work = chain->work;
    job->frequency = CURVE(frequency);
    job->damping_ratio = CURVE(damping_ratio);
    job->drag = CURVE(drag);
    job->wind = CURVE(wind);
    job->gravity_scale = CURVE(gravity_scale);
    job->radius = CURVE(radius);
    job->angle_limit = CURVE(angle_limit);
    job->is_limited = job->angle_limit.weights || job->angle_limit.to < 180;
    job->gravity = world->gravity;
    job->air = sup_wind_about(world->wind, chain->state->origin);
    job->step = world->step;
}

// Returns the bounds of all that its bones may touch.
static sup_region begin(const sup_live_chain *chain, const sup_chain_job *job,
                        uint32_t generation) {
    sup_lane_bounds bounds;
    for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
        lane_put_vec3(&bounds.low[0][lane], v3_all(INFINITY));
        lane_put_vec3(&bounds.high[0][lane], v3_all(-INFINITY));
    }
    SUP_EACH_BUNDLE (bundle, chain->asset, generation)
        chain->kernels->begin(job, bundle, &bounds);
    sup_vec3 low = v3_all(INFINITY), high = v3_all(-INFINITY);
    for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
        low = v3_min(low, lane_vec3(&bounds.low[0][lane]));
        high = v3_max(high, lane_vec3(&bounds.high[0][lane]));
    }
    return (sup_region){dv3_offset(chain->state->origin, low),
                        dv3_offset(chain->state->origin, high)};
}

// Spare lanes copy the last link, as they do in the kernels.
static void measure_links(const sup_live_chain *chain) {
    for (uint32_t b = 0; b < chain->asset->link_batch_count; b++) {
        const sup_link_batch *batch = &chain->asset->links[b];
        for (uint32_t i = 0; i < SUP_LANES; i++) {
            uint32_t real = min_u(i, batch->count - 1);
            chain->link_work[b].length[i] =
                (1 + chain->def.link_stretch) *
                v3_distance(SUP_CELL_V3(chain->work, sum, batch->from[real]),
                            SUP_CELL_V3(chain->work, sum, batch->to[real]));
        }
    }
}

static uint32_t count_substeps(const sup_live_chain *chain, float step, float wanted_rate) {
    float full = chain->def.substeps > 0 ? (float)chain->def.substeps
                                         : clamp_f(wanted_rate, LEAST_RATE, MOST_RATE) * step;
    return (uint32_t)max_f(ceilf(full * lod_share(chain->def.detail) - 0.01F), 1);
}

static bool constrain(const sup_live_chain *chain, const sup_chain_job *job,
                      const sup_chain_near *near) {
    bool changed = false;
    for (uint32_t b = 0; b < near->link_batch_count; b++)
        changed |= chain->kernels->solve_links(job, &chain->asset->links[b], &chain->link_work[b]);
    SUP_EACH_BUNDLE (bundle, chain->asset, near->generation)
        changed |= near->touched && chain->kernels->push_bones(job, bundle);
    return sup_chain_push_probes(chain, job, near) || changed;
}

static void run_substep(const sup_live_chain *chain, const sup_chain_job *job,
                        sup_chain_near *near) {
    const sup_chain_kernels *kernels = chain->kernels;
    sup_chain_near_advance(near, job->start);
    SUP_EACH_BUNDLE (bundle, chain->asset, near->generation)
        kernels->accelerate(job, bundle);
    for (int round = 0; round < ROUNDS && constrain(chain, job, near); round++)
        SUP_EACH_BUNDLE (bundle, chain->asset, near->generation)
            kernels->keep_lengths(job, bundle);
    SUP_EACH_BUNDLE (bundle, chain->asset, near->generation)
        kernels->move(job, bundle);
}

bool sup_chain_swing(sup_live_chain *chain, sup_chain_job *job, const sup_felt *felt,
                     const sup_chain_world *world) {
    const sup_chain_asset *asset = chain->asset;
    sup_chain_state *state = chain->state;
    bool is_finite = true;
    state->origin = state->holder_origin;
    state->substeps = 0;
    take_parameters(chain, world, job);
    for (uint32_t generation = 0; is_finite && generation < asset->generation_count; generation++) {
        if (generation > 0)
            sup_skeleton_pose_supports(chain, generation, state->origin, chain->supports);
        sup_region within = begin(chain, job, generation);
        if (generation == 0)
            measure_links(chain);
        sup_chain_near near;
        near.generation = generation;
        near.link_batch_count = generation == 0 ? asset->link_batch_count : 0;
        sup_chain_near_find(chain, job, felt, world->broad, within, &near);
        uint32_t substeps = count_substeps(chain, world->step, near.wanted_rate);
        state->substeps = max_u(state->substeps, substeps);
        job->substep = world->step / (float)substeps;
        for (uint32_t substep = 0; substep < substeps; substep++) {
            job->start = (float)substep / (float)substeps;
            job->end = (float)(substep + 1) / (float)substeps;
            run_substep(chain, job, &near);
        }
        SUP_EACH_BUNDLE (bundle, asset, generation)
            is_finite &= chain->kernels->end(job, bundle);
    }
    return is_finite;
}
