// What every kernel of a chain reads of its cells.
#ifndef SUP_CHAIN_KERNELS_CELLS_H
#define SUP_CHAIN_KERNELS_CELLS_H

#include "chain/job.h"
#include "core/wide/quat.h"

// NOLINTBEGIN(bugprone-macro-parentheses): they declare their first argument
#define EACH_GROUP(lane, count) for (uint32_t lane = 0; lane < (count); lane += WIDE_LANES)
#define DOWN_THE_BONES(r, bundle)                                                                  \
    for (uint32_t r = (bundle)->first_row + 1; r < (bundle)->end_row; r++)
#define UP_THE_BONES(r, bundle)                                                                    \
    for (uint32_t r = (bundle)->end_row - 1; r > (bundle)->first_row; r--)
// NOLINTEND(bugprone-macro-parentheses)

// A field of a row, at the group of lanes in hand.
#define GET(field) wide_load((field) + lane)
#define GET3(field) wide3_load((const float *)(field), lane)
#define GET4(field) wide_quat_load((const float *)(field), lane)
#define PUT(field, value) wide_store((field) + lane, value)
#define PUT3(field, value) wide3_store((float *)(field), lane, value)
#define PUT4(field, value) wide_quat_store((float *)(field), lane, value)

WIDE_INLINE wide curve_at(const sup_curve *curve, uint32_t row, uint32_t lane) {
    if (!curve->weights)
        return wide_set(curve->to);
    return wide_add_mul(wide_set(curve->from), wide_load(curve->weights + row * SUP_LANES + lane),
                        wide_set(curve->to - curve->from));
}

WIDE_INLINE wide_mask has_bone(const sup_bone_row *row, uint32_t lane) {
    return wide_positive(GET(row->growth));
}

WIDE_INLINE wide3 where(wide_mask mask, wide3 a) {
    return wide3_select(mask, a, wide3_zero());
}

WIDE_INLINE wide3 wide3_capped(wide3 a, wide most) {
    return wide3_scale(a, wide_min(wide_div(most, wide3_length(a)), wide_set(1)));
}

// The head of a joint at `local` below a frame, and in w its scale.
WIDE_INLINE wide4 place_below(wide4 place, wide4 turn, wide4 local) {
    return (wide4){wide3_add_scaled(place.xyz, wide_quat_rotate(turn, local.xyz), place.w),
                   wide_mul(place.w, local.w)};
}

WIDE_INLINE wide3 sway_push(const sup_chain_sway *sway, wide3 tip) {
    wide3 spin = wide3_set(sway->spin), arm = wide3_sub(tip, wide3_set(sway->center));
    return wide3_scale(wide3_sub(wide3_set(sway->fling), wide3_cross(spin, wide3_cross(spin, arm))),
                       wide_set(sway->centrifugal));
}

WIDE_INLINE wide3 sway_drift(const sup_chain_sway *sway, wide3 tip, wide depth) {
    wide3 arm = wide3_sub(tip, wide3_set(sway->center));
    return wide3_scale(
        wide3_add(wide3_set(sway->drift_velocity), wide3_cross(wide3_set(sway->drift_spin), arm)),
        wide_sub(wide_set(1), depth));
}

// A NaN or an infinity in any bone spoils `check`, which is otherwise 0.
WIDE_INLINE wide add_to_check(wide check, wide_mask is_bone, wide3 velocity, wide4 swing) {
    wide any = wide_add(wide3_dot(velocity, velocity), swing.w);
    return wide_add(check, wide_select(is_bone, wide_sub(any, any), wide_zero()));
}

WIDE_INLINE bool passes(wide check) {
    return wide_bits(wide_less(check, wide_set(1))) == (1U << WIDE_LANES) - 1;
}

#endif
