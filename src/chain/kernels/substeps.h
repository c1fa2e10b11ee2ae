// A substep of strands of rods with a mass at each tip. Every solve is direct, in one sweep along
// the strand and one back, so nothing depends on a count of iterations.
#ifndef SUP_CHAIN_KERNELS_SUBSTEPS_H
#define SUP_CHAIN_KERNELS_SUBSTEPS_H

#include "chain/kernels/dampers.h"

// The speed at which a turning bone's ends must close to be as far apart after the substep. As in
// SHAKE (Ryckaert et al. 1977) this keeps a swing's energy: it mirrors the speed at which they now
// part. It is held to that, and fades out by 0.7 rad in a substep, so that it adds none.
WIDE_INLINE wide closing_speed(const sup_chain_job *job, uint32_t r, uint32_t lane) {
    wide3 rate = wide3_sub(GET3(job->rows[r].velocity), GET3(job->rows[r - 1].velocity));
    wide parting = wide3_dot(rate, GET3(job->work[r].direction));
    wide reach = wide_div(wide_set(job->substep), GET(job->work[r].length));
    wide twice = wide_mul(wide_sub(wide3_dot(rate, rate), wide_mul(parting, parting)), reach);
    wide fade = wide_max(wide_sub(wide_set(0.5F), wide_mul(twice, reach)), wide_zero());
    return wide_max(wide_min(wide_mul(twice, fade), parting), wide_zero());
}

WIDE_INLINE void add_forces(const sup_chain_job *job, const sup_bundle_of_bones *bundle,
                            uint32_t lane) {
    wide h = wide_set(job->substep), one = wide_set(1);
    wide3 below = wide3_zero();
    UP_THE_BONES (r, bundle) {
        sup_work_row *work = &job->work[r];
        wide3 pull =
            wide3_scale(across_from(aim_at(job, r, lane, job->start), GET3(work->direction)),
                        GET(work->stiffness));
        wide3 push = wide3_add_scaled(GET3(work->push), wide3_sub(pull, below),
                                      GET(job->asset->rows[r].inverse_mass));
        PUT(work->closing, closing_speed(job, r, lane));
        below = pull;
        if (job->is_limited)
            PUT3(work->coasting, GET3(job->rows[r].velocity));
        // exp(-x) is near 1 / (1 + x + x^2 / 2), which keeps the terminal speed exact.
        wide x = wide_mul(GET(work->drag), h), gain = wide_add_mul(one, x, wide_set(0.5F));
        wide3 velocity = wide3_add_scaled(GET3(job->rows[r].velocity), push, wide_mul(h, gain));
        PUT3(job->rows[r].velocity,
             wide3_scale(velocity, wide_inverse(wide_add_mul(one, x, gain))));
    }
    PUT3(job->work[bundle->first_row].coasting, GET3(job->rows[bundle->first_row].velocity));
}

// Finds the impulses along the bones that leave each its length. The matrix is tridiagonal.
WIDE_INLINE void keep_lengths_of(const sup_chain_job *job, const sup_bundle_of_bones *bundle,
                                 uint32_t lane) {
    wide3 head_velocity = GET3(job->rows[bundle->first_row].velocity), above = wide3_zero();
    wide head_weight = wide_zero(), pivot = wide_zero(), sum = wide_zero();
    DOWN_THE_BONES (r, bundle) {
        sup_work_row *work = &job->work[r];
        wide3 direction = GET3(work->direction), velocity = GET3(job->rows[r].velocity);
        wide weight = GET(job->asset->rows[r].inverse_mass);
        wide excess =
            wide_add(wide3_dot(wide3_sub(velocity, head_velocity), direction), GET(work->closing));
        wide coupling = wide_mul(head_weight, wide3_dot(direction, above)),
             share = wide_mul(coupling, pivot);
        sum = wide_add_mul(excess, share, sum);
        pivot = wide_inverse(wide_sub(wide_add(weight, head_weight), wide_mul(share, coupling)));
        PUT(work->sum[0], sum);
        PUT(work->pivot, pivot);
        PUT(work->coupling, coupling);
        head_velocity = velocity;
        head_weight = weight;
        above = direction;
    }
    wide passed = wide_zero();
    wide3 below = wide3_zero();
    UP_THE_BONES (r, bundle) {
        sup_work_row *work = &job->work[r];
        wide tension = wide_mul(wide_add(GET(work->sum[0]), passed), GET(work->pivot));
        wide3 pull = wide3_scale(GET3(work->direction), tension);
        PUT3(job->rows[r].velocity,
             wide3_add_scaled(GET3(job->rows[r].velocity), wide3_sub(below, pull),
                              GET(job->asset->rows[r].inverse_mass)));
        PUT(work->tension, tension);
        passed = wide_mul(tension, GET(work->coupling));
        below = pull;
    }
}

static void accelerate_bundle(const sup_chain_job *job, const sup_bundle_of_bones *bundle) {
    EACH_GROUP (lane, bundle->strand_count) {
        add_forces(job, bundle, lane);
        keep_lengths_of(job, bundle, lane);
        damp(job, bundle, lane);
    }
}

static void keep_lengths(const sup_chain_job *job, const sup_bundle_of_bones *bundle) {
    EACH_GROUP (lane, bundle->strand_count)
        keep_lengths_of(job, bundle, lane);
}

static void move_bundle(const sup_chain_job *job, const sup_bundle_of_bones *bundle) {
    wide h = wide_set(job->substep);
    EACH_GROUP (lane, bundle->strand_count) {
        sup_chain_row *heads = &job->rows[bundle->first_row];
        wide3 tip = wide3_add_scaled(GET3(heads->tip), GET3(heads->velocity), h);
        PUT3(heads->tip, tip);
        DOWN_THE_BONES (r, bundle) {
            sup_chain_row *row = &job->rows[r];
            sup_work_row *work = &job->work[r];
            wide3 rate = wide3_sub(GET3(row->velocity), GET3(row[-1].velocity));
            wide length = GET(work->length);
            wide3 direction =
                wide3_unit(wide3_add_scaled(GET3(work->direction), rate, wide_div(h, length)));
            if (job->is_limited)
                keep_in_cone(job, r, lane, &direction, &(wide3){0});
            direction = where(has_bone(&job->asset->rows[r], lane), direction);
            tip = wide3_add_scaled(tip, direction, length);
            PUT3(work->direction, direction);
            PUT3(row->tip, tip);
        }
    }
}

#endif
