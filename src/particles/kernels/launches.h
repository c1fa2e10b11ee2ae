// The first draws of a block of births. These are plain loops over the formulas that a single birth
// uses, which the compiler spreads across the lanes of whichever instruction set it is given.
#ifndef SUP_PARTICLES_KERNELS_LAUNCHES_H
#define SUP_PARTICLES_KERNELS_LAUNCHES_H

#include "particles/kernels/groups.h"

WIDE_INLINE void put_way(sup_launches *out, size_t i, sup_vec3 way) {
    out->way[0][i] = way.x;
    out->way[1][i] = way.y;
    out->way[2][i] = way.z;
}

static void launch_block(const sup_emitter_def *def, const sup_launch *given, size_t count,
                         sup_launches *out) {
    const sup_range life = def->life, speed = def->speed;
    const sup_launch launch = *given;
    for (size_t i = 0; i < count; i++) {
        sup_dice dice = {out->seed[i]};
        out->life[i] = roll_between(&dice, life);
        out->speed[i] = roll_between(&dice, speed);
    }
    if (launch.fan > 0) {
        for (size_t i = 0; i < count; i++) {
            sup_dice dice = dice_after(out->seed[i], SUP_ROLLS_BEFORE_WAY);
            put_way(out, i, way_in_fan(&launch, &dice));
        }
    } else if (launch.drop != 0) {
        for (size_t i = 0; i < count; i++) {
            sup_dice dice = dice_after(out->seed[i], SUP_ROLLS_BEFORE_WAY);
            put_way(out, i, way_in_cone(&launch, &dice));
        }
    } else {
        for (size_t i = 0; i < count; i++)
            put_way(out, i, launch.way);
    }
}

#endif
