// Moves the state of either kind of chain as a whole, and shows it.
#ifndef SUP_CHAIN_KERNELS_STATE_H
#define SUP_CHAIN_KERNELS_STATE_H

#include "chain/kernels/cells.h"
#include <string.h>

static void turn_bundle(sup_chain_row *rows, const sup_bundle_of_bones *bundle,
                        const sup_chain_turn *turn) {
    for (sup_chain_row *row = rows + bundle->first_row; row < rows + bundle->end_row; row++)
        EACH_GROUP (lane, bundle->strand_count) {
            PUT3(row->tip, wide3_combine(turn->axes, GET3(row->tip)));
            PUT3(row->aim, wide3_combine(turn->axes, GET3(row->aim)));
            PUT3(row->velocity, wide3_add(wide3_combine(turn->velocity_axes, GET3(row->velocity)),
                                          wide3_set(turn->velocity_offset)));
        }
}

WIDE_INLINE wide4 shown_rotation(const sup_chain_showing *showing, uint32_t r, uint32_t lane) {
    const sup_chain_row *row = &showing->rows[r];
    const uint32_t *joints = showing->asset->rows[r].joint + lane;
    wide4 swing = GET4(row->swings[showing->newest]);
    if (showing->lead > 0)
        swing =
            wide_quat_lerp(GET4(row->swings[!showing->newest]), swing, wide_set(1 + showing->lead));
    wide4 swung = showing->asset->is_vrm
                      ? swing
                      : wide_quat_multiply(swing, wide4_gather(showing->animated, joints));
    if (!showing->weight.weights && showing->weight.to == 1)
        return swung;
    return wide_quat_lerp(swung, wide4_gather(showing->animated, joints),
                          wide_sub(wide_set(1), curve_at(&showing->weight, r, lane)));
}

// A row's share of the next chain. Those of a crowd tick together, so they have the same `newest`.
WIDE_INLINE void prefetch_shown(const sup_chain_showing *showing, uint32_t r) {
    if (r < showing->ahead.count)
        prefetch_readable(showing->ahead.rows[r].swings[showing->newest],
                          sizeof *showing->rows->swings);
    size_t first = (size_t)(r - 1) * SUP_LANES;
    if (first < showing->joints_ahead)
        prefetch_readable(showing->rotations_ahead + 4 * first,
                          min_u(showing->joints_ahead - (uint32_t)first, SUP_LANES) *
                              sizeof(sup_quat));
}

// The copies tell the compiler that the output does not hold them.
static void show_bundle(const sup_chain_showing *given, const sup_bundle_of_bones *given_bundle) {
    const sup_chain_showing showing = *given;
    const sup_bundle_of_bones bundle = *given_bundle;
    const uint32_t no_joint = showing.asset->joint_count;
    char *out = (char *)showing.rotations.data;
    _Alignas(64) sup_float4 rotations[SUP_LANES];
    uint32_t count = bundle.strand_count;
    DOWN_THE_BONES (r, &bundle) {
        const uint32_t *joints = showing.asset->rows[r].joint;
        prefetch_shown(&showing, r);
        while (joints[count - 1] == no_joint) // the longest strands come first
            count--;
        EACH_GROUP (lane, count) {
            wide4 rotation = shown_rotation(&showing, r, lane);
            wide4_store(rotations + lane, rotation.xyz, rotation.w);
        }
#pragma GCC unroll 4
        for (uint32_t i = 0; i < count; i++)
            memcpy(out + joints[i] * showing.rotations.stride, &rotations[i], sizeof *rotations);
    }
}

#endif
