// Holds quads to their largest shear.
#ifndef SUP_SOFT_KERNELS_SHEAR_LIMIT_H
#define SUP_SOFT_KERNELS_SHEAR_LIMIT_H

#include "soft/kernels/angle_forms.h"

// Radians. The limit pulls no harder than would turn a quad at rest this far in a substep. A pull
// that grew with the quad, or as it went flat, would fling its corners ever farther.
#define MAX_UNSHEARING 0.25F

WIDE_INLINE wide strongest_unshearing(const sup_angle_shape *rest, const wide w[4], uint32_t lane) {
    wide steepness = wide_set(1e-12F);
    for (int k = 0; k < 4; k++) {
        wide gradient = wide_load(rest->gradient[k] + lane);
        steepness = wide_add_mul(steepness, w[k], wide_mul(gradient, gradient));
    }
    return wide_div(wide_set(MAX_UNSHEARING), steepness);
}

// Moves the corners of the set's quads that have sheared past their limit back to it, and `points`
// too. Returns whether any quad of the batch had.
WIDE_INLINE bool limit_quads(batch_corners c, const float *in_set, const sup_angle_shape *rest,
                             const float *limits, sup_float4 *move, sup_float4 *points) {
    wide_rows moves[4][TURNS];
    bool any = false;
    for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
        angle at = angle_at(SUP_QUAD, points, c, lane);
        wide strain = wide_sub(at.value, wide_load(rest->angle + lane));
        wide excess = wide_sub(wide_clamp(strain, wide_load(limits + lane)), strain);
        any |= wide_any(wide_positive(wide_abs(excess)));
        wide amount = wide_div(wide_mul(excess, wide_load(in_set + lane)),
                               wide_max(at.steepness, wide_set(1e-12F)));
        wide w[4];
        for (int k = 0; k < 4; k++)
            w[k] = rows_to_lanes(corner_rows(points, c, false, k, lane)).w;
        amount = wide_clamp(amount, strongest_unshearing(rest, w, lane));
        const wide3 gradient[4] = {at.g0, at.g1, at.g2, at.g3};
        for (int k = 0; k < 4; k++)
            moves[k][lane / WIDE_LANES] =
                rows_of_lanes(wide3_scale(gradient[k], wide_mul(amount, w[k])), wide_zero());
    }
    for (int k = 0; any && k < 4; k++) {
        add_to_corner(points, c, false, k, moves[k], false);
        add_to_corner(move, c, false, k, moves[k], false);
    }
    return any;
}

// Neighbours that moved a vertex at once would overshoot, and ever more. So a batch goes in sets of
// lanes that share none: every other quad of each half of a run.
static void limit_shear(const sup_batches *quads, sup_span span, const sup_angle_shape *shapes,
                        sup_floats *limits, const sup_motion *motion, sup_float4 *points) {
    _Alignas(64) sup_floats sets[4] = {{0}};
    for (uint32_t offset = 0; offset < SUP_LANES; offset++)
        sets[offset / SUP_HALF_RUN * 2 + offset % 2][lane_in_run(offset)] = 1;
    for (size_t b = span.begin; b < span.end; b++)
        for (int set = 0; set < 4; set++)
            if (!limit_quads(corners_of_batch(quads, 4, b), sets[set], &shapes[b], limits[b],
                             motion->move, points))
                break;
}

#endif
