// The two ends of a chain's step: from the animated pose to forces, and from tips to rotations.
#ifndef SUP_CHAIN_KERNELS_STEPS_H
#define SUP_CHAIN_KERNELS_STEPS_H

#include "chain/kernels/cells.h"
#include "core/wide/wind.h"

// In the joint's space. It is never quite 0, so that it has a direction.
WIDE_INLINE wide3 bone_vector(const sup_chain_job *job, uint32_t r, uint32_t lane) {
    const sup_bone_row *bones = &job->asset->rows[r];
    wide3 vector =
        wide3_add(wide4_gather(job->locals.places, bones->tip_joint + lane).xyz, GET3(bones->tail));
    vector.y = wide_add(vector.y, wide_set(1e-12F));
    return vector;
}

// Series for half the angle, within 4e-6 up to half a turn.
WIDE_INLINE void set_cone(sup_work_row *work, uint32_t lane, wide degrees) {
    wide half = wide_mul(degrees, wide_set((float)(SUP_PI / 360))), squared = wide_mul(half, half);
    wide sine = wide_set(1), cosine = wide_set(1);
    for (int n = 10; n > 0; n -= 2) {
        sine = wide_add_mul(wide_set(1), wide_mul(sine, squared),
                            wide_set(-1.0F / (float)(n * (n + 1))));
        cosine = wide_add_mul(wide_set(1), wide_mul(cosine, squared),
                              wide_set(-1.0F / (float)(n * (n - 1))));
    }
    sine = wide_mul(sine, half);
    PUT(work->cone[0],
        wide_select(wide_less(degrees, wide_set(180)),
                    wide_add_mul(wide_set(1), wide_mul(sine, sine), wide_set(-2)), wide_set(-2)));
    PUT(work->cone[1], wide_mul(wide_add(sine, sine), cosine));
}

WIDE_INLINE void set_parameters(const sup_chain_job *job, uint32_t r, uint32_t lane, wide growth) {
    sup_work_row *work = &job->work[r];
    wide rate = wide_mul(curve_at(&job->frequency, r, lane), wide_set((float)(2 * SUP_PI)));
    wide moment = wide_mul(wide_mul(GET(job->asset->rows[r].leverage), growth), rate);
    wide ratio = curve_at(&job->damping_ratio, r, lane);
    PUT(work->stiffness, wide_mul(moment, rate));
    PUT(work->damping, wide_div(wide_mul(moment, wide_add(ratio, ratio)), GET(work->length)));
    PUT(work->drag, curve_at(&job->drag, r, lane));
    PUT(work->radius, wide_mul(curve_at(&job->radius, r, lane), growth));
    if (job->is_limited)
        set_cone(work, lane, curve_at(&job->angle_limit, r, lane));
}

WIDE_INLINE void set_push(const sup_chain_job *job, uint32_t r, uint32_t lane, wide3 tip) {
    sup_work_row *work = &job->work[r];
    wide3 air = wide3_scale(wind_at(&job->air, tip), curve_at(&job->wind, r, lane));
    wide3 push = wide3_scale(wide3_set(job->gravity), curve_at(&job->gravity_scale, r, lane));
    if (job->sway.is_on) {
        wide3 drift = sway_drift(&job->sway, tip, GET(job->asset->rows[r].depth));
        PUT3(work->drift, drift);
        PUT3(job->rows[r].velocity, wide3_add(GET3(job->rows[r].velocity), drift));
        air = wide3_add(air, drift);
        push = wide3_add(push, sway_push(&job->sway, tip));
    }
    PUT3(work->push, wide3_add_scaled(push, air, GET(work->drag)));
}

WIDE_INLINE void add_to_bounds(sup_lane_bounds *bounds, uint32_t lane, wide_mask is_bone, wide3 tip,
                               wide reach) {
    const wide coordinates[3] = {tip.x, tip.y, tip.z};
    for (int i = 0; i < 3; i++) {
        wide low = GET(bounds->low[i]), high = GET(bounds->high[i]);
        PUT(bounds->low[i],
            wide_select(is_bone, wide_min(wide_sub(coordinates[i], reach), low), low));
        PUT(bounds->high[i],
            wide_select(is_bone, wide_max(wide_add(coordinates[i], reach), high), high));
    }
}

// Heads go to their new places at a steady speed. Returns how far that is from where they were
// going.
WIDE_INLINE wide aim_heads(const sup_chain_job *job, sup_chain_row *heads, uint32_t lane,
                           wide3 goal) {
    wide3 head = wide3_add(GET3(heads->tip), wide3_set(job->shift)), travel = wide3_sub(goal, head);
    wide jolt = wide3_length(wide3_add_scaled(travel, GET3(heads->velocity), wide_set(-job->step)));
    PUT3(heads->tip, head);
    PUT3(heads->velocity, wide3_scale(travel, wide_set(1 / job->step)));
    return jolt;
}

static void begin_bundle(const sup_chain_job *job, const sup_bundle_of_bones *bundle,
                         sup_lane_bounds *bounds) {
    sup_chain_row *heads = &job->rows[bundle->first_row];
    EACH_GROUP (lane, bundle->strand_count) {
        wide4 place = wide4_gather(job->supports.places, bundle->support + lane);
        wide4 turn = wide4_gather(job->supports.turns, bundle->support + lane);
        wide3 old_head = GET3(heads->tip);
        wide jolt = wide_zero();
        DOWN_THE_BONES (r, bundle) {
            const sup_bone_row *bones = &job->asset->rows[r];
            sup_chain_row *row = &job->rows[r];
            sup_work_row *work = &job->work[r];
            place = place_below(place, turn, wide4_gather(job->locals.places, bones->joint + lane));
            turn = wide_quat_multiply(turn, wide4_gather(job->locals.turns, bones->joint + lane));
            if (row - 1 == heads)
                jolt = aim_heads(job, heads, lane, place.xyz);
            wide_mask is_bone = has_bone(bones, lane);
            wide3 vector = wide_quat_rotate(turn, bone_vector(job, r, lane));
            wide size = wide3_length(vector);
            wide length = wide_max(wide_mul(size, wide_abs(place.w)), wide_set(SUP_SHORTEST_BONE));
            wide3 goal = wide3_scale(vector, wide_with_sign(wide_inverse(size), place.w));
            PUT3(work->goal, goal);
            PUT3(work->sum, wide3_add_scaled(place.xyz, goal, length));
            PUT(work->length, length);
            PUT3(row->aim, wide3_unit(GET3(row->aim)));

            // A bone takes a new length at once, and gains no speed by it.
            wide3 old_tip = GET3(row->tip);
            wide3 direction =
                wide3_add_scaled(wide3_sub(old_tip, old_head), goal, wide_set(1e-12F));
            direction = where(is_bone, wide3_unit(direction));
            wide3 tip = wide3_add_scaled(GET3(row[-1].tip), direction, length);
            PUT3(work->direction, direction);
            PUT3(row->tip, tip);
            old_head = old_tip;

            set_parameters(job, r, lane, wide_mul(GET(bones->growth), wide_abs(place.w)));
            set_push(job, r, lane, tip);
            wide slack =
                wide_add_mul(wide_add_mul(jolt, length, wide_set(0.5F)),
                             wide3_length(GET3(work->push)), wide_set(job->step * job->step));
            PUT(work->slack, slack);
            wide travel = wide_mul(wide3_length(GET3(row->velocity)), wide_set(job->step));
            add_to_bounds(bounds, lane, is_bone, tip,
                          wide_add(wide_add(slack, travel), wide_add(length, GET(work->radius))));
        }
    }
}

static bool end_bundle(const sup_chain_job *job, const sup_bundle_of_bones *bundle) {
    wide check = wide_zero();
    EACH_GROUP (lane, bundle->strand_count) {
        wide scale = wide4_gather(job->supports.places, bundle->support + lane).w;
        wide4 turn = wide4_gather(job->supports.turns, bundle->support + lane);
        DOWN_THE_BONES (r, bundle) {
            const sup_bone_row *bones = &job->asset->rows[r];
            const sup_work_row *work = &job->work[r];
            sup_chain_row *row = &job->rows[r];
            wide4 local = wide4_gather(job->locals.turns, bones->joint + lane);
            scale = wide_mul(scale, wide4_gather(job->locals.places, bones->joint + lane).w);
            wide3 animated = wide3_unit(wide_quat_rotate(local, bone_vector(job, r, lane)));
            wide3 swung = wide_quat_rotate(wide_quat_conjugate(turn), GET3(work->direction));
            wide4 swing =
                wide_quat_arc(animated, wide3_scale(swung, wide_with_sign(wide_set(1), scale)));
            turn = wide_quat_multiply(turn, wide_quat_multiply(swing, local));
            PUT4(row->swings[1], GET4(row->swings[0]));
            PUT4(row->swings[0], swing);
            PUT3(row->aim, GET3(work->goal));
            wide3 velocity = GET3(row->velocity);
            if (job->sway.is_on)
                velocity = wide3_sub(velocity, GET3(work->drift));
            PUT3(row->velocity, where(has_bone(bones, lane), wide3_flushed(velocity)));
            check = add_to_check(check, has_bone(bones, lane), velocity, swing);
        }
    }
    return passes(check);
}

#endif
