// Included once for each instruction set, after its wide type.
#ifndef SUP_SOFT_KERNELS_TABLE_H
#define SUP_SOFT_KERNELS_TABLE_H

#include "collide/segment_kernel.h"
#include "soft/kernels/air.h"
#include "soft/kernels/angles.h"
#include "soft/kernels/boxes.h"
#include "soft/kernels/limits.h"
#include "soft/kernels/motion.h"
#include "soft/kernels/pairs.h"
#include "soft/kernels/pins.h"
#include "soft/kernels/rows.h"
#include "soft/kernels/shape.h"
#include "soft/kernels/shear_limit.h"
#include "soft/kernels/strands.h"
#include "soft/kernels/volume.h"

// clang-format off
#define SUP_KERNEL_TABLE(narrower) {                                                               \
    WIDE_LANES, narrower,                                                                          \
    begin_step, predict, finish_substep, finish_step, look_ahead,                                  \
    {measure_bundle, solve_bundle, damp_bundle},                                                   \
    measure_angles, add_angle_forces, limit_shear,                                                 \
    sum_fit, sum_spin, set_shape_forces, dent_shape,                                               \
    add_normals, find_fan_normals, sum_volume, add_pressure,                                       \
    meet_air, blow,                                                                                \
    pull_to_pins, pull_to_goals, apply_tethers,                                                    \
    limit_speed, keep_near_goals, return_to_goals,                                                 \
    bound, overlap, overlap_each, add_unit_normals, lay_sticks, sift_sticks,                       \
    sieve_pairs, touch_pairs, cross_pairs,                                                         \
    take_travel, give_travel, give_unfelt, aim_rows, solve_rows,                                   \
    resolve_contacts, resolve_segments, deepest_inside}
// clang-format on

#endif
