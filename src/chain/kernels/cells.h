// What every kernel of a chain reads of its cells.
#ifndef SUP_CHAIN_KERNELS_CELLS_H
#define SUP_CHAIN_KERNELS_CELLS_H

#include "chain/job.h"
#include "inertia/sway_kernel.h"

// NOLINTBEGIN(bugprone-macro-parentheses): they declare their first argument
#define DOWN_THE_BONES(r, bundle)                                                                  \
    for (uint32_t r = (bundle)->first_row + 1; r < (bundle)->end_row; r++)
#define UP_THE_BONES(r, bundle)                                                                    \
    for (uint32_t r = (bundle)->end_row - 1; r > (bundle)->first_row; r--)
// NOLINTEND(bugprone-macro-parentheses)

WIDE_INLINE wide_mask has_bone(const sup_bone_row *row, uint32_t lane) {
    return wide_positive(GET(row->growth));
}

WIDE_INLINE wide3 where(wide_mask mask, wide3 a) {
    return wide3_select(mask, a, wide3_zero());
}

// The head of a joint at `local` below a frame, and in w its scale.
WIDE_INLINE wide4 place_below(wide4 place, wide4 turn, wide4 local) {
    return (wide4){wide3_add_scaled(place.xyz, wide_quat_rotate(turn, local.xyz), place.w),
                   wide_mul(place.w, local.w)};
}

// A NaN or an infinity in any bone spoils `check`, which is otherwise 0.
WIDE_INLINE wide add_to_check(wide check, wide_mask is_bone, wide3 velocity, wide4 swing) {
    wide any = wide_add(wide3_dot(velocity, velocity), swing.w);
    return wide_add(check, wide_select(is_bone, wide_sub(any, any), wide_zero()));
}

#endif
