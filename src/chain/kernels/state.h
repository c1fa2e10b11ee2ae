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
    wide4 swing = GET4(row->swing);
    if (showing->lead > 0)
        swing = wide_quat_lerp(GET4(row->last_swing), swing, wide_set(1 + showing->lead));
    wide4 swung = wide_quat_multiply(swing, wide4_gather(showing->bases, joints));
    if (!showing->weight.weights && showing->weight.to == 1)
        return swung;
    return wide_quat_lerp(swung, wide4_gather(showing->animated, joints),
                          wide_sub(wide_set(1), curve_at(&showing->weight, r, lane)));
}

static void show_bundle(const sup_chain_showing *showing, const sup_bundle_of_bones *bundle) {
    const sup_chain_asset *asset = showing->asset;
    char *out = (char *)showing->rotations.data;
    size_t stride = showing->rotations.stride;
    _Alignas(64) sup_float4 rotations[SUP_LANES];
    DOWN_THE_BONES (r, bundle) {
        EACH_GROUP (lane, bundle->strand_count) {
            wide4 rotation = shown_rotation(showing, r, lane);
            wide4_store(rotations + lane, rotation.xyz, rotation.w);
        }
        // The longest strands come first.
        const uint32_t *joints = asset->rows[r].joint;
        for (uint32_t i = 0; i < bundle->strand_count && joints[i] < asset->joint_count; i++)
            memcpy(out + joints[i] * stride, &rotations[i], sizeof *rotations);
    }
}

#endif
