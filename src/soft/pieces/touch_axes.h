// Motions and impulses in the axes of a touch.
#ifndef SUP_SOFT_PIECES_TOUCH_AXES_H
#define SUP_SOFT_PIECES_TOUCH_AXES_H

#include "soft/pieces/touch_parts.h"

typedef struct motion {
    sup_vec3 press, shear;
} motion;

// The travel at the first point and the turn, in the world's axes, as the touch splits them.
static inline motion split(const sup_touch *touch, sup_vec3 travel, sup_vec3 turn) {
    const sup_vec3 *axes = touch->axes;
    return (motion){{v3_dot(travel, axes[0]), v3_dot(turn, axes[1]), v3_dot(turn, axes[2])},
                    {v3_dot(travel, axes[1]), v3_dot(travel, axes[2]), v3_dot(turn, axes[0])}};
}

// Of a against b, by two fields of a mover.
#define MOTION_OF(touch, travel, turn)                                                             \
    motion_between(touch, (touch)->a->travel, (touch)->a->turn,                                    \
                   (touch)->b ? (touch)->b->travel : v3(0, 0, 0),                                  \
                   (touch)->b ? (touch)->b->turn : v3(0, 0, 0))

static inline motion motion_between(const sup_touch *touch, sup_vec3 travel_a, sup_vec3 turn_a,
                                    sup_vec3 travel_b, sup_vec3 turn_b) {
    return split(touch,
                 v3_sub(v3_add(travel_a, v3_cross(turn_a, touch->arms[0])),
                        v3_add(travel_b, v3_cross(turn_b, touch->arms[1]))),
                 v3_sub(turn_a, turn_b));
}

static inline float press_at(const sup_touch_point *point, sup_vec3 press) {
    return press.x + point->y * press.y - point->x * press.z;
}

static inline sup_vec3 travel_at(const sup_touch_point *point, motion m) {
    return v3(press_at(point, m.press), m.shear.x - point->y * m.shear.z,
              m.shear.y + point->x * m.shear.z);
}

static inline sup_vec3 in_axes(const sup_touch *touch, sup_vec3 a) {
    return v3(v3_dot(a, touch->axes[0]), v3_dot(a, touch->axes[1]), v3_dot(a, touch->axes[2]));
}

#endif
