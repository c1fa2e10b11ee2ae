// Runs VRM spring bones at their own rate, whatever the world's.
#include "chain/skeleton.h"
#include "chain/step.h"

static void place_colliders(sup_live_chain *chain, uint32_t generation) {
    const sup_chain_asset *asset = chain->asset;
    for (uint32_t i = 0; i < asset->collider_count; i++) {
        const sup_vrm_collider *own = &asset->colliders[i];
        if (own->joint < generation_before(asset, generation).end_support)
            continue;
        sup_similarity frame = frames_get(chain->supports, own->joint);
        sup_spring_collider *placed = &chain->spring_colliders[i];
        *placed = (sup_spring_collider){
            own->shape, own->inside, similarity_point(&frame, own->offset),
            .radius = own->radius * fabsf(frame.scale) * asset->supports[own->joint].growth};
        placed->reach = own->inside || own->shape == SUP_VRM_PLANE ? INFINITY : placed->radius;
        if (own->shape == SUP_VRM_PLANE) {
            placed->span = v3_normalize_or(similarity_direction(&frame, own->normal), v3_all(0));
        } else if (own->shape == SUP_VRM_CAPSULE) {
            placed->span = similarity_direction(&frame, v3_sub(own->tail, own->offset));
            placed->inverse_span = 1 / max_f(v3_dot(placed->span, placed->span), 1e-20F);
        }
    }
}

// The supports go `share` of the way from the last tick to the step.
static void move_supports(sup_live_chain *chain, sup_vec3 shift, float share) {
    const sup_chain_asset *asset = chain->asset;
    for (uint32_t c = 1; c < asset->center_count; c++)
        frames_put(chain->center_moves, c,
                   similarity_invert(frames_get(chain->supports, asset->centers[c])));
    for (uint32_t s = 0; s < last_generation(asset).end_support; s++) {
        sup_similarity frame = frames_get(chain->supports, s);
        frame.position = v3_add(frame.position, shift);
        if (s < asset->generations[0].end_support)
            frame = similarity_lerp(frame, frames_get(chain->support_goals, s), share);
        frames_put(chain->supports, s, frame);
    }
    frames_put(chain->center_moves, 0, (sup_similarity){shift, 1, {0, 0, 0, 1}});
    for (uint32_t c = 1; c < asset->center_count; c++)
        frames_put(chain->center_moves, c,
                   similarity_multiply(frames_get(chain->supports, asset->centers[c]),
                                       frames_get(chain->center_moves, c)));
}

bool sup_chain_tick(sup_live_chain *chain, sup_chain_job *job, double time) {
    const sup_chain_asset *asset = chain->asset;
    sup_chain_state *state = chain->state;
    bool is_finite = true;
    job->center_moves = chain->center_moves;
    job->spring_colliders = chain->spring_colliders;
    for (state->substeps = 0; state->tick < ticks_by(time); state->substeps++) {
        double ticks_to_go = time * SUP_VRM_RATE - (double)state->tick;
        move_supports(chain, job->shift, ticks_to_go < 1.0001 ? 1 : (float)(1 / ticks_to_go));
        state->origin = state->holder_origin;
        state->tick++;
        job->newest = chain_newest(chain);
        for (uint32_t generation = 0; generation < asset->generation_count; generation++) {
            if (generation > 0)
                sup_skeleton_pose_supports(chain, generation, state->origin, chain->supports);
            place_colliders(chain, generation);
            is_finite &= chain->kernels->tick(job, generation);
        }
        job->shift = v3_all(0);
    }
    return is_finite;
}
