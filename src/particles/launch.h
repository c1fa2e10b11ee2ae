// The draws of a birth that do not depend on where it is.
#ifndef SUP_PARTICLES_LAUNCH_H
#define SUP_PARTICLES_LAUNCH_H

#include "particles/draws.h"
#include "particles/swarm.h"

// The ways in which particles leave, in the emitter's space.
typedef struct sup_launch {
    sup_vec3 way, sides[2], axis; // of unit length; the first three are at right angles
    float drop;                   // 1 - the cosine of half the spread
    float fan;                    // turns; 0 unless it is planar
} sup_launch;

// Of a seed's stream, these take the first rolls: the life, the speed, and two for the way.
enum { SUP_ROLLS_BEFORE_WAY = 2, SUP_LAUNCH_ROLLS = 4 };

// A block of them.
typedef struct sup_launches {
    _Alignas(64) uint32_t seed[SUP_BLOCK];
    float life[SUP_BLOCK], speed[SUP_BLOCK], way[3][SUP_BLOCK];
} sup_launches;

static inline sup_dice dice_after(uint32_t seed, uint32_t rolls) {
    return (sup_dice){seed + rolls * SUP_GOLDEN};
}

static inline sup_vec3 turned_about(sup_vec3 a, sup_vec3 axis, sup_azimuth by) {
    sup_vec3 along = v3_scale(axis, v3_dot(a, axis));
    return v3_add_scaled(v3_add_scaled(along, v3_sub(a, along), by.cosine), v3_cross(axis, a),
                         by.sine);
}

static inline sup_vec3 way_in_fan(const sup_launch *launch, sup_dice *dice) {
    return turned_about(launch->way, launch->axis, bearing_of(launch->fan * (roll(dice) - 0.5F)));
}

static inline sup_vec3 way_in_cone(const sup_launch *launch, sup_dice *dice) {
    float drop = launch->drop * roll(dice);
    sup_vec3 unit = on_sphere(drop, roll(dice) - 0.5F);
    return v3_add_scaled(v3_add_scaled(v3_scale(launch->way, unit.z), launch->sides[0], unit.x),
                         launch->sides[1], unit.y);
}

#endif
