// A seeded avatar, and the VRM specification's update of it, a joint at a time.
#ifndef TESTS_CORE_VRM_REFERENCE_H
#define TESTS_CORE_VRM_REFERENCE_H

#include "core/math.h"
#include <supple/supple.h>

// The first three are the body, which is animated. The rest are chains.
enum { VRM_HIPS, VRM_HEAD, VRM_ARM, VRM_BODY, VRM_JOINTS = 100, VRM_COLLIDERS = 5 };

typedef struct vrm_avatar {
    uint32_t parents[VRM_JOINTS];
    sup_transform rest[VRM_JOINTS];
    sup_vrm_joint springs[VRM_JOINTS]; // parents first
    uint32_t spring_count;
    sup_vrm_collider colliders[VRM_COLLIDERS];
} vrm_avatar;

// Its chains branch, and skip joints. They have no centres, limits or colliders.
vrm_avatar vrm_make_avatar(uint64_t seed);

// A joint's animated pose in its parent, after that many steps of 1/60 s. It starts at rest.
sup_transform vrm_animate(const vrm_avatar *avatar, uint32_t joint, uint32_t step);

typedef struct vrm_reference {
    const vrm_avatar *avatar;
    uint32_t steps;
    sup_vec3 positions[VRM_JOINTS];          // in the world
    sup_quat rotations[VRM_JOINTS];          // likewise
    sup_quat locals[VRM_JOINTS];             // in the parent
    sup_vec3 tails[VRM_JOINTS][2];           // the current and the previous, in the centre's space
    uint32_t pushes[VRM_COLLIDERS], limited; // how often each has acted
} vrm_reference;

vrm_reference vrm_reference_start(const vrm_avatar *avatar);
void vrm_reference_step(vrm_reference *reference);

#endif
