// A crowd of avatars with VRM spring bones, and the specification's step written plainly.
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "jobs.h"
#include <supple/supple.h>

enum {
    CROWD_MAX_SIZE = 10000,
    CROWD_CHAINS = 40,
    CROWD_CHAIN_JOINTS = 6,
    CROWD_COLLIDERS = 10,
    CROWD_BODY_JOINTS = 2, // the hips and the head, which come first and do not swing
    CROWD_SPRING_JOINTS = CROWD_CHAINS * CROWD_CHAIN_JOINTS,
    CROWD_JOINTS = CROWD_BODY_JOINTS + CROWD_SPRING_JOINTS
};

#define CROWD_STEP (1.0 / 60) // s

// What every character shares. It points into itself.
typedef struct crowd_avatar {
    uint32_t parents[CROWD_JOINTS];
    sup_transform rest[CROWD_JOINTS];
    sup_vrm_joint springs[CROWD_SPRING_JOINTS];
    float lengths[CROWD_SPRING_JOINTS]; // of their tails
    sup_vrm_collider colliders[CROWD_COLLIDERS];
    uint32_t all_colliders[CROWD_COLLIDERS];
} crowd_avatar;

void crowd_make_avatar(crowd_avatar *avatar);

sup_chain_asset_def crowd_asset_def(const crowd_avatar *avatar);

// Where a character stands.
sup_transform crowd_place(uint32_t character, uint32_t frame);

// The last tail of each chain, in the character's space, from each joint's rotation in its parent.
void crowd_find_tips(const crowd_avatar *avatar, const sup_quat *rotations, sup_vec3 *tips);

// One character in plain C. Release it with free().
typedef struct plain_character plain_character;

plain_character *plain_create(const crowd_avatar *avatar, const sup_transform *place);

// Writes each joint's rotation in its parent. Returns how many times a collider pushed a tail.
uint32_t plain_step(plain_character *character, const sup_transform *place, sup_quat *rotations);

// Prints the time of the same crowd in Node.js, in Supple's package and in
// @pixiv/three-vrm-springbone. `native_seconds` is Supple's for a frame here.
bool crowd_time_in_node(const bench_options *options, double native_seconds);

#endif
