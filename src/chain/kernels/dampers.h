// Implicit dampers draw each bone's rate to that of its animation, and a limit is a damper without
// give. They are solved with the bones' lengths held, by the articulated-body method (Featherstone
// 1983): each tip takes on the mass and momentum below it, less what the next bone lets slip.
#ifndef SUP_CHAIN_KERNELS_DAMPERS_H
#define SUP_CHAIN_KERNELS_DAMPERS_H

#include "chain/kernels/cells.h"

WIDE_INLINE wide3 aim_at(const sup_chain_job *job, uint32_t r, uint32_t lane, float fraction) {
    return wide3_unit(
        wide3_lerp(GET3(job->rows[r].aim), GET3(job->work[r].goal), wide_set(fraction)));
}

WIDE_INLINE wide3 across_from(wide3 a, wide3 direction) {
    return wide3_sub(a, wide3_scale(direction, wide3_dot(a, direction)));
}

// Returns where a direction has left the bone's cone, and puts it back on the rim there. If any
// has, it also gives the way out from the rim.
WIDE_INLINE wide_mask keep_in_cone(const sup_chain_job *job, uint32_t r, uint32_t lane,
                                   wide3 *direction, wide3 *outward) {
    const sup_work_row *work = &job->work[r];
    wide3 aim = aim_at(job, r, lane, job->end);
    wide cosine = GET(work->cone[0]), sine = GET(work->cone[1]);
    wide_mask is_out = wide_less(wide3_dot(*direction, aim), cosine);
    if (!wide_any(is_out))
        return is_out;
    wide3 out = wide3_unit(
        wide3_add_scaled(across_from(*direction, aim), wide3_across(aim), wide_set(1e-9F)));
    *direction =
        wide3_select(is_out, wide3_add_scaled(wide3_scale(aim, cosine), out, sine), *direction);
    *outward = wide3_sub(wide3_scale(out, cosine), wide3_scale(aim, sine));
    return is_out;
}

// A bone's damper, as a mass. The spring and the tension act explicitly, so where they would move
// the tips by over half their distance from balance in a substep, it is raised to hold them.
WIDE_INLINE wide damper_of(const sup_chain_job *job, uint32_t r, uint32_t lane) {
    const sup_work_row *work = &job->work[r];
    const sup_bone_row *bones = &job->asset->rows[r];
    wide h = wide_set(job->substep);
    wide burden = wide_abs(GET(work->tension));
    if (job->is_limited) { // sliding round the rim of a cone, it swings on an arm of its length
                           // times the sine
        wide sine = wide_max(GET(work->cone[1]), wide_set(0.005F));
        burden = wide_select(wide_positive(GET(work->is_free)), burden, wide_div(burden, sine));
    }
    wide spring = wide_add_mul(burden, GET(work->stiffness), h);
    wide stable =
        wide_div(wide_set(0.5F), wide_add(GET(bones->inverse_mass), GET(bones[-1].inverse_mass)));
    wide needed = wide_sub(wide_div(wide_mul(spring, wide_add(h, h)), GET(work->length)), stable);
    return wide_max(wide_mul(GET(work->damping), h), needed);
}

// A tip with all that hangs below it. Its mass differs with the direction, and is symmetric.
typedef struct load {
    wide3 x, y, z;
    wide3 momentum;
} load;

WIDE_INLINE wide3 times_mass(const load *l, wide3 a) {
    return (wide3){wide3_dot(l->x, a), wide3_dot(l->y, a), wide3_dot(l->z, a)};
}

WIDE_INLINE void add_mass(load *l, wide mass, wide3 velocity) {
    l->x.x = wide_add(l->x.x, mass);
    l->y.y = wide_add(l->y.y, mass);
    l->z.z = wide_add(l->z.z, mass);
    l->momentum = wide3_add_scaled(l->momentum, velocity, mass);
}

WIDE_INLINE void let_slip(load *l, wide3 resistance, wide3 drag, wide impulse) {
    l->x = wide3_sub(l->x, wide3_scale(drag, resistance.x));
    l->y = wide3_sub(l->y, wide3_scale(drag, resistance.y));
    l->z = wide3_sub(l->z, wide3_scale(drag, resistance.z));
    l->momentum = wide3_sub(l->momentum, wide3_scale(drag, impulse));
}

// A bone's rate is `rate`, less each of the two sides times its drag dotted with the head's
// velocity.
typedef struct yielding {
    wide3 rate, sides[2], drags[2];
} yielding;

WIDE_INLINE wide3 rate_at(const yielding *y, wide3 head_velocity) {
    return wide3_sub(
        wide3_sub(y->rate, wide3_scale(y->sides[0], wide3_dot(y->drags[0], head_velocity))),
        wide3_scale(y->sides[1], wide3_dot(y->drags[1], head_velocity)));
}

// A bone, as it is to move in a substep.
typedef struct joint {
    wide3 direction, side; // the second is at right angles to the first
    wide3 wanted;          // the rate that its damper draws it to
    wide damper;
    wide_mask is_free; // else it keeps that rate along `side`
} joint;

// Turns the load at a bone's tip into that at its head.
WIDE_INLINE yielding pass_up(load *l, const joint *bone) {
    wide3 a = bone->side, b = wide3_cross(bone->direction, a);
    wide3 along_a = times_mass(l, a), along_b = times_mass(l, b);
    wide aa = wide_add(wide3_dot(a, along_a), bone->damper),
         bb = wide_add(wide3_dot(b, along_b), bone->damper);
    wide ab = wide_select(bone->is_free, wide3_dot(a, along_b), wide_zero());
    wide inverse =
        wide_inverse(wide_max(wide_sub(wide_mul(aa, bb), wide_mul(ab, ab)), wide_set(WIDE_TINY)));
    aa = wide_mul(aa, inverse);
    bb = wide_select(bone->is_free, wide_mul(bb, inverse), wide_zero());
    ab = wide_negate(wide_mul(ab, inverse));
    l->momentum = wide3_sub(l->momentum, times_mass(l, bone->wanted));
    wide on_a = wide3_dot(a, l->momentum), on_b = wide3_dot(b, l->momentum);
    wide3 slip = wide3_add_scaled(wide3_scale(a, wide_add_mul(wide_mul(bb, on_a), ab, on_b)), b,
                                  wide_add_mul(wide_mul(aa, on_b), ab, on_a));
    yielding y = {wide3_add(bone->wanted, slip),
                  {a, b},
                  {wide3_add_scaled(wide3_scale(along_a, bb), along_b, ab),
                   wide3_add_scaled(wide3_scale(along_b, aa), along_a, ab)}};
    let_slip(l, along_a, y.drags[0], on_a);
    let_slip(l, along_b, y.drags[1], on_b);
    return y;
}

// Gives a stop to each bone without one that would leave its cone at this rate. Returns whether
// there was any.
WIDE_INLINE bool add_stops(const sup_chain_job *job, uint32_t r, uint32_t lane, wide3 rate) {
    sup_work_row *work = &job->work[r];
    wide reach = wide_div(wide_set(job->substep), GET(work->length));
    wide3 direction = GET3(work->direction),
          next = wide3_unit(wide3_add_scaled(direction, rate, reach)), outward = next;
    wide_mask is_out = keep_in_cone(job, r, lane, &next, &outward);
    wide lacks = wide_select(has_bone(&job->asset->rows[r], lane), GET(work->is_free), wide_zero());
    wide_mask is_new = wide_positive(wide_select(is_out, lacks, wide_zero()));
    if (!wide_any(is_new))
        return false;
    wide3 side = GET3(work->sides[0]);
    wide3 stop =
        wide3_unit(wide3_add_scaled(across_from(outward, direction), side, wide_set(1e-3F)));
    PUT3(work->sides[0], wide3_select(is_new, stop, side));
    PUT(work->stop_rate,
        wide_select(is_new, wide_div(wide3_dot(wide3_sub(next, direction), stop), reach),
                    GET(work->stop_rate)));
    PUT(work->is_free, wide_select(is_new, wide_zero(), GET(work->is_free)));
    return true;
}

WIDE_INLINE joint joint_at(const sup_chain_job *job, uint32_t r, uint32_t lane) {
    const sup_chain_row *row = &job->rows[r];
    const sup_work_row *work = &job->work[r];
    wide3 direction = GET3(work->direction), side = GET3(work->sides[0]);
    wide3 turn = wide3_cross(wide3_cross(GET3(row->aim), GET3(work->goal)), direction);
    wide3 wanted =
        wide3_add_scaled(wide3_scale(turn, wide_mul(GET(work->length), wide_set(1 / job->step))),
                         direction, wide_negate(GET(work->closing)));
    wide_mask is_free = wide_positive(GET(work->is_free));
    wanted = wide3_select(is_free, wanted,
                          wide3_add_scaled(across_from(wanted, side), side, GET(work->stop_rate)));
    return (joint){direction, side, wanted, damper_of(job, r, lane), is_free};
}

// The first time, it guesses at stops as if each head went on as before the substep's forces,
// which is exact for a strand at rest.
static void sweep_up(const sup_chain_job *job, const sup_bundle_of_bones *bundle, uint32_t lane,
                     bool is_first) {
    load below = {wide3_zero(), wide3_zero(), wide3_zero(), wide3_zero()};
    UP_THE_BONES (r, bundle) {
        const sup_bone_row *bones = &job->asset->rows[r];
        sup_work_row *work = &job->work[r];
        if (is_first) {
            PUT3(work->sides[0], wide3_unit(wide3_across(GET3(work->direction))));
            PUT(work->is_free, wide_set(1));
        }
        add_mass(
            &below,
            wide_select(has_bone(bones, lane), wide_inverse(GET(bones->inverse_mass)), wide_zero()),
            GET3(job->rows[r].velocity));
        if (is_first && job->is_limited) // stops below it bear loads that the tension left out
            PUT(work->tension,
                wide_max(wide_abs(GET(work->tension)),
                         wide3_length(
                             wide3_sub(below.momentum, times_mass(&below, GET3(work->coasting))))));
        load at_tip = below;
        yielding y;
        for (bool guesses = is_first && job->is_limited;; guesses = false) {
            joint bone = joint_at(job, r, lane);
            y = pass_up(&below, &bone);
            if (!guesses || !add_stops(job, r, lane, rate_at(&y, GET3(work[-1].coasting))))
                break;
            below = at_tip;
        }
        PUT3(work->sum, y.rate);
        PUT3(work->sides[1], y.sides[1]);
        PUT3(work->drags[0], y.drags[0]);
        PUT3(work->drags[1], y.drags[1]);
    }
}

// Leaves the velocities in `coasting`. Returns false if a bone needed a stop that it did not have.
static bool sweep_down(const sup_chain_job *job, const sup_bundle_of_bones *bundle, uint32_t lane) {
    wide3 velocity = GET3(job->rows[bundle->first_row].velocity);
    bool holds = true;
    DOWN_THE_BONES (r, bundle) {
        sup_work_row *work = &job->work[r];
        yielding y = {GET3(work->sum),
                      {GET3(work->sides[0]), GET3(work->sides[1])},
                      {GET3(work->drags[0]), GET3(work->drags[1])}};
        wide3 rate = rate_at(&y, velocity);
        velocity = wide3_add(velocity, rate);
        PUT3(work->coasting, velocity);
        holds &= !job->is_limited || !add_stops(job, r, lane, rate);
    }
    return holds;
}

// A lane that gains no stop gets the same answer again, so its neighbours make no difference.
WIDE_INLINE void damp(const sup_chain_job *job, const sup_bundle_of_bones *bundle, uint32_t lane) {
    for (int attempt = 0; attempt < 3; attempt++) {
        sweep_up(job, bundle, lane, attempt == 0);
        if (sweep_down(job, bundle, lane))
            break;
    }
    DOWN_THE_BONES (r, bundle) {
        wide3 velocity = GET3(job->work[r].coasting);
        PUT3(job->rows[r].velocity, job->speed_limit < INFINITY
                                        ? wide3_capped(velocity, wide_set(job->speed_limit))
                                        : velocity);
    }
}

#endif
