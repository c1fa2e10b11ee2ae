// The data of VRMC_springBone and its extensions, for sup_chain_asset_def. Lengths are metres with
// the skeleton at rest, and grow with it. Points are in their joint's own space.
#ifndef SUPPLE_VRM_H
#define SUPPLE_VRM_H

#include "transform.h"

#define SUP_NO_JOINT UINT32_MAX

typedef enum sup_vrm_shape { SUP_VRM_SPHERE = 0, SUP_VRM_CAPSULE, SUP_VRM_PLANE } sup_vrm_shape;

typedef struct sup_vrm_collider {
    sup_vrm_shape shape;
    uint32_t joint;
    sup_vec3 offset;
    sup_vec3 tail;   // a capsule's other end
    sup_vec3 normal; // a plane's
    float radius;
    bool inside;          // a sphere or a capsule keeps tails in
    uint32_t reserved[4]; // zeros: room to grow
} sup_vrm_collider;

typedef enum sup_vrm_limit {
    SUP_VRM_NO_LIMIT = 0,
    SUP_VRM_CONE,
    SUP_VRM_HINGE,
    SUP_VRM_SPHERICAL
} sup_vrm_limit;

// A joint that swings: the head of one of the specification's pairs.
typedef struct sup_vrm_joint {
    uint32_t joint;
    sup_vec3 tail;       // where the pair's tail is at rest. A joint whose tail is 0 does not swing
    float stiffness;     // m/s at which the tail is pulled along its bone's line at rest
    float gravity_power; // m/s along `gravity_dir`
    sup_vec3 gravity_dir; // on the world's axes
    float drag_force;     // 0 to 1
    float hit_radius;
    uint32_t center; // a joint whose motion it does not feel. None is SUP_NO_JOINT, not 0
    uint32_t collider_count;
    const uint32_t *colliders; // indices into `vrm_colliders`, in the order that they push
    sup_vrm_limit limit;
    float limit_angle;       // degrees; the pitch of a spherical limit
    float limit_yaw;         // degrees
    sup_quat limit_rotation; // zeros for none
    uint32_t reserved[8];    // zeros: room to grow
} sup_vrm_joint;

#endif
