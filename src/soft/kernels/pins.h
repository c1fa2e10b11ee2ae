// What pins do to the vertices that they do not hold outright.
#ifndef SUP_SOFT_KERNELS_PINS_H
#define SUP_SOFT_KERNELS_PINS_H

#include "soft/kernels/limits.h"
#include "soft/kernels/shape.h"

// A critically damped spring to a goal, by implicit Euler. `phase` is its radians in a substep.
WIDE_INLINE void pull_lanes(const sup_motion *motion, uint32_t v, wide phase, wide3 goal,
                            wide3 goal_travel) {
    wide4 move = wide4_load(motion->move + v);
    wide3 offset = wide3_sub(wide3_sub(goal, wide4_load(motion->position + v).xyz), move.xyz);
    wide3 lag = wide3_sub(goal_travel, substep_travel(motion, v, move.xyz));
    wide spring = wide_mul(phase, phase), damper = wide_add(phase, phase);
    wide3 pull = wide3_add_scaled(wide3_scale(offset, spring), lag, damper);
    wide share = wide_inverse(wide_add(wide_set(1), wide_add(spring, damper)));
    wide4_store(
        motion->move + v,
        wide3_select(wide_positive(phase), wide3_add_scaled(move.xyz, pull, share), move.xyz),
        move.w);
}

// To each vertex's place on the node. `rate` is its angular frequency.
static void pull_to_pins(const sup_motion *motion, const sup_float4 *rest, const float *rate,
                         const sup_goal *before, const sup_goal *after) {
    for (uint32_t v = 0; v < motion->count; v += WIDE_LANES) {
        wide phase = wide_mul(wide_load(rate + v), wide_set(motion->substep));
        if (!wide_any(wide_positive(phase)))
            continue;
        wide3 place = wide4_load(rest + v).xyz, goal = goal_of(after, place);
        pull_lanes(motion, v, phase, goal, wide3_sub(goal, goal_of(before, place)));
    }
}

// The same to its place on a skin.
static void pull_to_goals(const sup_motion *motion, const float *rate, const sup_goals *goals,
                          const sup_goal_span *span) {
    for (uint32_t v = 0; v < motion->count; v += WIDE_LANES) {
        wide phase = wide_mul(wide_load(rate + v), wide_set(motion->substep));
        if (!wide_any(wide_positive(phase)))
            continue;
        wide3 from = wide4_load(goals->from + v).xyz;
        wide3 way = wide3_sub(wide4_load(goals->to + v).xyz, from);
        pull_lanes(motion, v, phase, wide3_add_scaled(from, way, wide_set(span->end)),
                   wide3_scale(way, wide_set(span->end - span->start)));
    }
}

// Keeps each vertex within `length` of a pin (Kim, Chentanez and Müller 2012).
static void apply_tethers(const sup_motion *motion, const sup_float4 *pin_points,
                          const uint32_t *pin, const float *length) {
    for (uint32_t v = 0; v < motion->count; v += WIDE_LANES) {
        wide4 move = wide4_load(motion->move + v);
        wide3 point = wide3_add(wide4_load(motion->position + v).xyz, move.xyz);
        wide3 back = wide3_sub(wide4_gather(pin_points, pin + v).xyz, point);
        wide distance = wide3_length(back), excess = wide_sub(distance, wide_load(length + v));
        wide_mask taut = wide_positive(excess);
        if (!wide_any(taut))
            continue;
        wide3 moved =
            wide3_add_scaled(move.xyz, back, wide_div(wide_max(excess, wide_zero()), distance));
        wide4_store(motion->move + v, wide3_select(taut, moved, move.xyz), move.w);
    }
}

#endif
