// Included once for each instruction set, after its wide type.
#ifndef SUP_CHAIN_KERNELS_TABLE_H
#define SUP_CHAIN_KERNELS_TABLE_H

#include "chain/kernels/springs.h"
#include "chain/kernels/state.h"
#include "chain/kernels/steps.h"
#include "chain/kernels/sticks.h"
#include "chain/kernels/substeps.h"

// clang-format off
#define SUP_CHAIN_KERNEL_TABLE {                                                                   \
    turn_bundle, show_bundle, tick_generation,                                                         \
    begin_bundle, accelerate_bundle, keep_lengths, move_bundle, end_bundle,                        \
    sift_bones, sift_links, push_bones, solve_links}
// clang-format on

#endif
