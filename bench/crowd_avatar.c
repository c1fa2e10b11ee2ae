#include "crowd.h"

#include "core/math.h"

enum { HIPS, HEAD };

#define BONE 0.07F // m

static const sup_vrm_collider body[CROWD_COLLIDERS] = {
    {SUP_VRM_SPHERE, HEAD, {0, 0, 0}, .radius = 0.09F},
    {SUP_VRM_SPHERE, HIPS, {0, 0.36F, 0.02F}, .radius = 0.11F},
    {SUP_VRM_SPHERE, HIPS, {0.14F, 0.44F, 0}, .radius = 0.06F},
    {SUP_VRM_SPHERE, HIPS, {-0.14F, 0.44F, 0}, .radius = 0.06F},
    {SUP_VRM_SPHERE, HIPS, {0, -0.03F, 0}, .radius = 0.13F},
    {SUP_VRM_CAPSULE, HIPS, {0, 0.1F, 0}, {0, 0.5F, 0}, .radius = 0.07F},
    {SUP_VRM_CAPSULE, HIPS, {0.18F, 0.42F, 0}, {0.32F, 0, 0}, .radius = 0.04F},
    {SUP_VRM_CAPSULE, HIPS, {-0.18F, 0.42F, 0}, {-0.32F, 0, 0}, .radius = 0.04F},
    {SUP_VRM_CAPSULE, HIPS, {0.08F, -0.08F, 0}, {0.1F, -0.5F, 0}, .radius = 0.07F},
    {SUP_VRM_CAPSULE, HIPS, {-0.08F, -0.08F, 0}, {-0.1F, -0.5F, 0}, .radius = 0.07F}};

// Half are hair, in a ring about the head, and half are a skirt. Each flares a little.
static void add_chain(crowd_avatar *avatar, uint32_t chain) {
    bool is_hair = chain < CROWD_CHAINS / 2;
    float around = 720.0F * ((float)chain + 0.5F) / CROWD_CHAINS;
    double radius = is_hair ? 0.11 : 0.15;
    for (uint32_t i = 0; i < CROWD_CHAIN_JOINTS; i++) {
        uint32_t spring = chain * CROWD_CHAIN_JOINTS + i, joint = CROWD_BODY_JOINTS + spring;
        avatar->parents[joint] = joint - 1;
        avatar->rest[joint] = sup_transform_at(0, -BONE, 0);
        if (i == 0) {
            avatar->parents[joint] = is_hair ? HEAD : HIPS;
            avatar->rest[joint] = sup_transform_at(radius * sup_sin_degrees(around), 0.04,
                                                   radius * sup_cos_degrees(around));
            avatar->rest[joint].rotation = sup_quat_from_euler(v3(-12, around, 0));
        }
        avatar->lengths[spring] = BONE;
        avatar->springs[spring] = (sup_vrm_joint){.joint = joint,
                                                  .tail = {0, -BONE, 0},
                                                  .stiffness = 1,
                                                  .gravity_power = 0.2F,
                                                  .gravity_dir = {0, -1, 0},
                                                  .drag_force = 0.4F,
                                                  .hit_radius = 0.02F,
                                                  .center = SUP_NO_JOINT,
                                                  .collider_count = CROWD_COLLIDERS,
                                                  .colliders = avatar->all_colliders};
    }
}

void crowd_make_avatar(crowd_avatar *avatar) {
    avatar->parents[HIPS] = SUP_NO_JOINT;
    avatar->rest[HIPS] = sup_transform_at(0, 0.9, 0);
    avatar->parents[HEAD] = HIPS;
    avatar->rest[HEAD] = sup_transform_at(0, 0.65, 0);
    for (uint32_t i = 0; i < CROWD_COLLIDERS; i++) {
        avatar->colliders[i] = body[i];
        avatar->all_colliders[i] = i;
    }
    for (uint32_t chain = 0; chain < CROWD_CHAINS; chain++)
        add_chain(avatar, chain);
}

sup_chain_asset_def crowd_asset_def(const crowd_avatar *avatar) {
    sup_chain_asset_def def = sup_chain_asset_def_default();
    def.joint_count = CROWD_JOINTS;
    def.parents = avatar->parents;
    def.rest = avatar->rest;
    def.vrm_joint_count = CROWD_SPRING_JOINTS;
    def.vrm_joints = avatar->springs;
    def.vrm_collider_count = CROWD_COLLIDERS;
    def.vrm_colliders = avatar->colliders;
    return def;
}

// In rows of ten, 1 m apart. Each sways 0.3 m and turns 30 degrees each way, once a second.
sup_transform crowd_place(uint32_t character, uint32_t frame) {
    uint32_t row = character / 10, column = character % 10;
    double sway = sup_sin_degrees(360 * CROWD_STEP * frame + 37 * character);
    sup_transform place = sup_transform_at(column + 0.3 * sway, 0, row);
    place.rotation = sup_quat_from_euler(v3(0, (float)(30 * sway), 0));
    return place;
}

void crowd_find_tips(const crowd_avatar *avatar, const sup_quat *rotations, sup_vec3 *tips) {
    for (uint32_t chain = 0; chain < CROWD_CHAINS; chain++) {
        const sup_vrm_joint *last = &avatar->springs[(chain + 1) * CROWD_CHAIN_JOINTS - 1];
        tips[chain] = last->tail;
        for (uint32_t joint = last->joint; joint != SUP_NO_JOINT; joint = avatar->parents[joint])
            tips[chain] = v3_add(dv3_round(avatar->rest[joint].position),
                                 quat_rotate(rotations[joint], tips[chain]));
    }
}
