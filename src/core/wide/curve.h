// A parameter that may have a map, and fields of rows of lanes.
#ifndef SUP_CORE_WIDE_CURVE_H
#define SUP_CORE_WIDE_CURVE_H

#include "core/driver.h"
#include "core/wide/quat.h"

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define EACH_GROUP(lane, count) for (uint32_t lane = 0; lane < (count); lane += WIDE_LANES)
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

WIDE_INLINE wide3 wide3_capped(wide3 a, wide most) {
    return wide3_scale(a, wide_min(wide_div(most, wide3_length(a)), wide_set(1)));
}

// Rounds off what would decay into denormals.
WIDE_INLINE wide3 wide3_flushed(wide3 a) {
    wide3 floor = wide3_set((sup_vec3){1e-9F, 1e-9F, 1e-9F});
    return wide3_sub(wide3_add(a, floor), floor);
}

// For a sum of x - x, which a NaN or an infinity spoils.
WIDE_INLINE bool passes(wide check) {
    return wide_bits(wide_less(check, wide_set(1))) == (1U << WIDE_LANES) - 1;
}

#endif
