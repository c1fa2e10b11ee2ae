// A camera that orbits a point.
#ifndef PLAYER_CAMERA_H
#define PLAYER_CAMERA_H

#include "common.h"

#define GROUND_RADII 5.0F // from the focus, where a plane has faded away

typedef struct camera {
    sup_vec3 target;
    sup_vec3 travel; // of the node that it follows, since the start
    float yaw, pitch, distance;
    float fov;    // vertical, in radians
    float radius; // of what there is to see; sizes the shadow and the ground
} camera;

static inline sup_vec3 camera_focus(const camera *c) {
    return add(c->target, c->travel);
}

static inline sup_vec3 bearing(float yaw, float pitch) {
    return vec3(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch));
}

static inline sup_vec3 camera_eye(const camera *c) {
    return add(camera_focus(c), scale(bearing(c->yaw, c->pitch), c->distance));
}

// It looks along -z.
static inline sup_matrix camera_axes(const camera *c) {
    return axes_along(bearing(c->yaw, c->pitch), camera_eye(c));
}

#endif
