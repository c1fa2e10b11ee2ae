// A substep of strands of rods with a mass at each tip. Every solve is direct, in one sweep along
// the strand and one back, so nothing depends on a count of iterations.
#ifndef SUP_CHAIN_KERNELS_SUBSTEPS_H
#define SUP_CHAIN_KERNELS_SUBSTEPS_H

#include "chain/kernels/cells.h"

WIDE_INLINE wide3 aim_at(const sup_chain_job *job, uint32_t r, uint32_t lane, float fraction) {
    wide3 aim = GET3(job->rows[r].aim);
    return wide3_unit(
        wide3_add_scaled(aim, wide3_sub(GET3(job->work[r].goal), aim), wide_set(fraction)));
}

WIDE_INLINE wide3 across_from(wide3 a, wide3 direction) {
    return wide3_sub(a, wide3_scale(direction, wide3_dot(a, direction)));
}

WIDE_INLINE void add_forces(const sup_chain_job *job, const sup_bundle_of_bones *bundle,
                            uint32_t lane) {
    wide h = wide_set(job->substep), one = wide_set(1);
    wide3 below = wide3_zero();
    UP_THE_BONES(r, bundle) {
        sup_work_row *work = &job->work[r];
        wide3 pull =
            wide3_scale(across_from(aim_at(job, r, lane, job->start), GET3(work->direction)),
                        GET(work->stiffness));
        wide3 push = wide3_add_scaled(GET3(work->push), wide3_sub(pull, below),
                                      GET(job->asset->rows[r].inverse_mass));
        below = pull;
        // exp(-x) is near 1 / (1 + x + x^2 / 2), which keeps the terminal speed exact.
        wide x = wide_mul(GET(work->drag), h), gain = wide_add_mul(one, x, wide_set(0.5F));
        wide3 velocity = wide3_add_scaled(GET3(job->rows[r].velocity), push, wide_mul(h, gain));
        PUT3(job->rows[r].velocity,
             wide3_scale(velocity, wide_inverse(wide_add_mul(one, x, gain))));
        PUT(work->tension, wide_zero());
    }
}

// Finds the impulses along the bones that leave each its length at the end of the substep, as in
// SHAKE (Ryckaert et al. 1977), which keeps a swing's energy. The matrix is tridiagonal.
WIDE_INLINE void keep_lengths_of(const sup_chain_job *job, const sup_bundle_of_bones *bundle,
                                 uint32_t lane) {
    wide3 head_velocity = GET3(job->rows[bundle->first_row].velocity), above = wide3_zero();
    wide head_weight = wide_zero(), pivot = wide_zero(), sum = wide_zero(),
         h = wide_set(job->substep);
    DOWN_THE_BONES(r, bundle) {
        sup_work_row *work = &job->work[r];
        wide3 direction = GET3(work->direction), velocity = GET3(job->rows[r].velocity);
        wide3 rate = wide3_sub(velocity, head_velocity);
        wide weight = GET(job->asset->rows[r].inverse_mass), parting = wide3_dot(rate, direction);
        wide reach = wide_div(h, GET(work->length));
        wide closing = wide_mul(wide_sub(wide3_dot(rate, rate), wide_mul(parting, parting)), reach);
        // Past 0.7 rad in a substep the term would add energy, so it fades out by then.
        wide fade = wide_max(wide_sub(wide_set(0.5F), wide_mul(closing, reach)), wide_zero());
        wide excess = wide_select(has_bone(&job->asset->rows[r], lane),
                                  wide_add_mul(parting, closing, fade), wide_zero());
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
    UP_THE_BONES(r, bundle) {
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

// Returns where a direction has left the bone's cone, and puts it back on the rim there.
WIDE_INLINE wide_mask keep_in_cone(const sup_chain_job *job, uint32_t r, uint32_t lane,
                                   wide3 *direction) {
    const sup_work_row *work = &job->work[r];
    wide3 aim = aim_at(job, r, lane, job->end);
    wide cosine = GET(work->cone[0]);
    wide_mask is_out = wide_less(wide3_dot(*direction, aim), cosine);
    if (!wide_any(is_out))
        return is_out;
    wide3 out = wide3_add_scaled(across_from(*direction, aim), wide3_across(aim), wide_set(1e-9F));
    wide3 rim = wide3_add_scaled(wide3_scale(aim, cosine), wide3_unit(out), GET(work->cone[1]));
    *direction = wide3_select(is_out, rim, *direction);
    return is_out;
}

// A bone's damper, as a mass. It is at least what makes the explicit spring and tension stable.
WIDE_INLINE wide damper_of(const sup_chain_job *job, uint32_t r, uint32_t lane) {
    const sup_work_row *work = &job->work[r];
    const sup_bone_row *bones = &job->asset->rows[r];
    wide h = wide_set(job->substep);
    wide spring = wide_add_mul(wide_abs(GET(work->tension)), GET(work->stiffness), h);
    wide stable =
        wide_div(wide_set(0.25F), wide_add(GET(bones->inverse_mass), GET(bones[-1].inverse_mass)));
    wide needed = wide_sub(wide_div(wide_mul(spring, h), GET(work->length)), stable);
    return wide_max(wide_mul(GET(work->damping), h), needed);
}

// Implicit dampers draw each bone's rate to that of its animation, and a limit is a damper without
// give. Each tip takes on as much of the mass and momentum below it as the damper there passes up.
WIDE_INLINE void damp(const sup_chain_job *job, const sup_bundle_of_bones *bundle, uint32_t lane) {
    wide mass = wide_zero(), h = wide_set(job->substep);
    wide3 momentum = wide3_zero();
    UP_THE_BONES(r, bundle) {
        sup_chain_row *row = &job->rows[r];
        sup_work_row *work = &job->work[r];
        wide own = wide_inverse(GET(job->asset->rows[r].inverse_mass)), length = GET(work->length);
        wide3 direction = GET3(work->direction), velocity = GET3(row->velocity);
        wide3 rate = wide3_sub(velocity, GET3(row[-1].velocity));
        wide3 spin =
            wide3_scale(wide3_cross(GET3(row->aim), GET3(work->goal)), wide_set(1 / job->step));
        wide3 wanted = wide3_add_scaled(wide3_scale(wide3_cross(spin, direction), length),
                                        direction, wide3_dot(rate, direction));
        mass = wide_add(mass, own);
        momentum = wide3_add_scaled(momentum, velocity, own);
        wide damper = damper_of(job, r, lane), grip = wide_div(damper, wide_add(mass, damper));
        if (job->is_limited) {
            wide3 damped = wide3_add_scaled(rate, wide3_sub(wanted, rate), grip);
            wide3 next = wide3_unit(wide3_add_scaled(direction, damped, wide_div(h, length)));
            wide_mask is_out = keep_in_cone(job, r, lane, &next);
            wanted = wide3_select(
                is_out, wide3_scale(wide3_sub(next, direction), wide_div(length, h)), wanted);
            grip = wide_select(is_out, wide_set(1), grip);
        }
        grip = wide_select(has_bone(&job->asset->rows[r], lane), grip, wide_zero());
        PUT3(row->velocity, wide3_scale(momentum, wide_inverse(mass)));
        PUT3(work->sum, wanted);
        PUT(work->pivot, grip);
        momentum = wide3_scale(wide3_sub(momentum, wide3_scale(wanted, mass)), grip);
        mass = wide_mul(mass, grip);
    }
    wide3 velocity = GET3(job->rows[bundle->first_row].velocity);
    DOWN_THE_BONES(r, bundle) {
        wide3 loose = GET3(job->rows[r].velocity),
              held = wide3_add(velocity, GET3(job->work[r].sum));
        velocity = wide3_add_scaled(loose, wide3_sub(held, loose), GET(job->work[r].pivot));
        PUT3(job->rows[r].velocity, job->speed_limit < INFINITY
                                        ? wide3_capped(velocity, wide_set(job->speed_limit))
                                        : velocity);
    }
}

static void accelerate_bundle(const sup_chain_job *job, const sup_bundle_of_bones *bundle) {
    EACH_GROUP(lane, bundle->strand_count) {
        add_forces(job, bundle, lane);
        keep_lengths_of(job, bundle, lane);
        damp(job, bundle, lane);
    }
}

static void keep_lengths(const sup_chain_job *job, const sup_bundle_of_bones *bundle) {
    EACH_GROUP(lane, bundle->strand_count)
    keep_lengths_of(job, bundle, lane);
}

static void move_bundle(const sup_chain_job *job, const sup_bundle_of_bones *bundle) {
    wide h = wide_set(job->substep);
    EACH_GROUP(lane, bundle->strand_count) {
        sup_chain_row *heads = &job->rows[bundle->first_row];
        wide3 tip = wide3_add_scaled(GET3(heads->tip), GET3(heads->velocity), h);
        PUT3(heads->tip, tip);
        DOWN_THE_BONES(r, bundle) {
            sup_chain_row *row = &job->rows[r];
            sup_work_row *work = &job->work[r];
            wide3 rate = wide3_sub(GET3(row->velocity), GET3(row[-1].velocity));
            wide length = GET(work->length);
            wide3 direction =
                wide3_unit(wide3_add_scaled(GET3(work->direction), rate, wide_div(h, length)));
            if (job->is_limited)
                keep_in_cone(job, r, lane, &direction);
            direction = where(has_bone(&job->asset->rows[r], lane), direction);
            tip = wide3_add_scaled(tip, direction, length);
            PUT3(work->direction, direction);
            PUT3(row->tip, tip);
        }
    }
}

#endif
