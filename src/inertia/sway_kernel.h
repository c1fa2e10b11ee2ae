// What inertia adds to each point of an object, besides carrying it.
#ifndef SUP_INERTIA_SWAY_KERNEL_H
#define SUP_INERTIA_SWAY_KERNEL_H

#include "core/wide/curve.h"
#include "inertia/inertia.h"

// m/s^2
WIDE_INLINE wide3 sway_push(const sup_sway *sway, wide3 point) {
    wide3 spin = wide3_set(sway->spin), arm = wide3_sub(point, wide3_set(sway->center));
    return wide3_scale(wide3_sub(wide3_set(sway->fling), wide3_cross(spin, wide3_cross(spin, arm))),
                       wide_set(sway->centrifugal));
}

// m/s at which `local_depth` carries it.
WIDE_INLINE wide3 sway_drift(const sup_sway *sway, wide3 point, wide depth) {
    wide3 arm = wide3_sub(point, wide3_set(sway->center));
    return wide3_scale(
        wide3_add(wide3_set(sway->drift_velocity), wide3_cross(wide3_set(sway->drift_spin), arm)),
        wide_sub(wide_set(1), depth));
}

#endif
