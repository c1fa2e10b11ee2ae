// What a vertex may not pass: a speed, and distances from its place in the animated pose.
#ifndef SUP_SOFT_KERNELS_LIMITS_H
#define SUP_SOFT_KERNELS_LIMITS_H

#include "core/wide/wide.h"
#include "soft/kernels/kernels.h"

// Right after predict(). The speed counts from `drift`, which may be null.
static void limit_speed(const sup_motion *motion, const sup_float4 *drift, float most) {
    for (uint32_t v = 0; v < motion->count; v += WIDE_LANES) {
        wide3 velocity = wide4_load(motion->velocity + v).xyz;
        wide3 own = drift ? wide3_sub(velocity, wide4_load(drift + v).xyz) : velocity;
        wide speed = wide3_length(own), excess = wide_sub(speed, wide_set(most));
        if (!wide_any(wide_positive(excess)))
            continue;
        wide4 move = wide4_load(motion->move + v);
        wide_mask slows = wide_positive(wide_min(excess, move.w));
        wide3 change = wide3_scale(own, wide_negate(wide_div(excess, speed)));
        wide3 moved = wide3_select(
            slows, wide3_add_scaled(move.xyz, change, wide_set(motion->substep)), move.xyz);
        wide4_store(motion->velocity + v,
                    wide3_select(slows, wide3_add(velocity, change), velocity), wide_zero());
        wide4_store(motion->move + v, moved, move.w);
        wide4_store(motion->expected + v, moved, move.w);
    }
}

// How far it has moved in this substep.
WIDE_INLINE wide3 substep_travel(const sup_motion *motion, uint32_t v, wide3 move) {
    return wide3_add_scaled(wide3_sub(move, wide4_load(motion->expected + v).xyz),
                            wide4_load(motion->velocity + v).xyz, wide_set(motion->substep));
}

// A vertex that starts the substep past a limit gains only `easing` on it, so that a limit that
// closes at once flings nothing.
static void keep_near_goals(const sup_motion *motion, const sup_goals *goals,
                            const sup_goal_span *span) {
    wide zero = wide_zero(), easing = wide_set(span->easing);
    for (uint32_t v = 0; v < motion->count; v += WIDE_LANES) {
        wide4 move = wide4_load(motion->move + v);
        wide4 from = wide4_load(goals->from + v), to = wide4_load(goals->to + v);
        wide3 way = wide3_sub(to.xyz, from.xyz);
        wide3 base = wide3_add(wide3_sub(wide4_load(motion->position + v).xyz, from.xyz), move.xyz);
        wide3 offset = wide3_add_scaled(base, way, wide_set(-span->end)), kept = offset;
        wide3 start = wide3_add_scaled(wide3_sub(base, substep_travel(motion, v, move.xyz)), way,
                                       wide_set(-span->start));
        wide behind = zero;
        if (goals->side != 0) {
            wide3 normal = wide4_load(goals->normal + v).xyz;
            normal = wide3_scale(normal, wide_div(wide_set(goals->side), wide3_length(normal)));
            wide lowest = wide_min(wide_negate(from.w), wide_add(wide3_dot(start, normal), easing));
            behind = wide_max(wide_sub(lowest, wide3_dot(offset, normal)), zero);
            kept = wide3_add_scaled(kept, normal, behind);
        }
        wide distance = wide3_length(kept);
        wide farthest = wide_max(to.w, wide_sub(wide3_length(start), easing));
        wide4_store(goals->normal + v, wide4_load(goals->normal + v).xyz, farthest);
        wide beyond = wide_max(wide_sub(distance, farthest), zero);
        wide_mask moves = wide_positive(wide_min(wide_add(behind, beyond), move.w));
        if (!wide_any(moves))
            continue;
        kept = wide3_add_scaled(kept, kept, wide_negate(wide_div(beyond, distance)));
        wide4_store(motion->move + v,
                    wide3_select(moves, wide3_add(move.xyz, wide3_sub(kept, offset)), move.xyz),
                    move.w);
    }
}

// After contacts, which may not take a vertex any farther than keep_near_goals() allowed. Like the
// easing out of a collider that it undoes, this gives no velocity.
static void return_to_goals(const sup_motion *motion, const sup_goals *goals,
                            const sup_goal_span *span) {
    for (uint32_t v = 0; v < motion->count; v += WIDE_LANES) {
        wide4 move = wide4_load(motion->move + v);
        wide3 from = wide4_load(goals->from + v).xyz;
        wide3 base = wide3_add(wide3_sub(wide4_load(motion->position + v).xyz, from), move.xyz);
        wide3 offset = wide3_add_scaled(base, wide3_sub(wide4_load(goals->to + v).xyz, from),
                                        wide_set(-span->end));
        wide distance = wide3_length(offset);
        wide beyond = wide_sub(distance, wide4_load(goals->normal + v).w);
        wide_mask moves = wide_positive(wide_min(beyond, move.w));
        if (!wide_any(moves))
            continue;
        wide3 back = wide3_scale(offset, wide_div(beyond, distance));
        wide4 expected = wide4_load(motion->expected + v);
        wide4_store(motion->move + v, wide3_select(moves, wide3_sub(move.xyz, back), move.xyz),
                    move.w);
        wide4_store(motion->expected + v,
                    wide3_select(moves, wide3_sub(expected.xyz, back), expected.xyz), expected.w);
    }
}

#endif
