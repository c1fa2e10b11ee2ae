// VRMC_springBone's update as a careful programmer would write it, a joint at a time: floats and
// quaternions with no scale, constants shared by the crowd, and colliders posed once a frame.
#include "crowd.h"

#include "core/math.h"
#include "io/support/memory.h"

typedef struct pose {
    sup_vec3 position;
    sup_quat rotation;
} pose;

typedef struct posed_collider {
    sup_vec3 start, span;
    float radius, per_span_squared; // 0 for a sphere
} posed_collider;

typedef struct tail {
    sup_vec3 current, previous;
} tail;

struct plain_character {
    const crowd_avatar *avatar;
    tail tails[CROWD_SPRING_JOINTS];
};

static sup_vec3 point_in(pose space, sup_vec3 point) {
    return v3_add(space.position, quat_rotate(space.rotation, point));
}

static pose at_rest(pose parent, const sup_transform *rest) {
    return (pose){point_in(parent, dv3_round(rest->position)),
                  quat_multiply(parent.rotation, rest->rotation)};
}

static void pose_at_rest(const crowd_avatar *avatar, const sup_transform *place, uint32_t count,
                         pose *poses) {
    pose root = {dv3_round(place->position), place->rotation};
    poses[0] = at_rest(root, &avatar->rest[0]);
    for (uint32_t j = 1; j < count; j++)
        poses[j] = at_rest(poses[avatar->parents[j]], &avatar->rest[j]);
}

plain_character *plain_create(const crowd_avatar *avatar, const sup_transform *place) {
    plain_character *character = IO_ALLOCATE(plain_character, 1);
    character->avatar = avatar;
    pose poses[CROWD_JOINTS];
    pose_at_rest(avatar, place, CROWD_JOINTS, poses);
    for (uint32_t i = 0; i < CROWD_SPRING_JOINTS; i++) {
        sup_vec3 start = point_in(poses[avatar->springs[i].joint], avatar->springs[i].tail);
        character->tails[i] = (tail){start, start};
    }
    return character;
}

static posed_collider pose_collider(const sup_vrm_collider *collider, pose joint) {
    posed_collider posed = {.start = point_in(joint, collider->offset), .radius = collider->radius};
    if (collider->shape == SUP_VRM_CAPSULE) {
        posed.span = v3_sub(point_in(joint, collider->tail), posed.start);
        posed.per_span_squared = 1 / v3_dot(posed.span, posed.span);
    }
    return posed;
}

static inline sup_vec3 at_length(sup_vec3 head, sup_vec3 point, float length) {
    sup_vec3 bone = v3_sub(point, head);
    return v3_add_scaled(head, bone, length / v3_length(bone));
}

static inline bool push_out(const posed_collider *collider, float hit_radius, sup_vec3 *point) {
    sup_vec3 delta = v3_sub(*point, collider->start);
    if (collider->per_span_squared > 0) {
        float along = v3_dot(delta, collider->span) * collider->per_span_squared;
        delta = v3_add_scaled(delta, collider->span, -clamp_f(along, 0, 1));
    }
    float squared = v3_dot(delta, delta), reach = collider->radius + hit_radius;
    if (squared >= reach * reach)
        return false;
    *point = v3_add_scaled(*point, delta, reach / sqrtf(squared) - 1);
    return true;
}

// Both are `length` long.
static sup_quat shortest_arc(sup_vec3 from, sup_vec3 to, float length) {
    sup_vec3 axis = v3_cross(from, to);
    float w = length * length + v3_dot(from, to), inverse = 1 / sqrtf(v3_dot(axis, axis) + w * w);
    return (sup_quat){axis.x * inverse, axis.y * inverse, axis.z * inverse, w * inverse};
}

uint32_t plain_step(plain_character *character, const sup_transform *place, sup_quat *rotations) {
    const crowd_avatar *avatar = character->avatar;
    const float dt = (float)CROWD_STEP;
    pose poses[CROWD_JOINTS];
    pose_at_rest(avatar, place, CROWD_BODY_JOINTS, poses);
    for (uint32_t j = 0; j < CROWD_BODY_JOINTS; j++)
        rotations[j] = avatar->rest[j].rotation;
    posed_collider colliders[CROWD_COLLIDERS];
    for (uint32_t c = 0; c < CROWD_COLLIDERS; c++)
        colliders[c] = pose_collider(&avatar->colliders[c], poses[avatar->colliders[c].joint]);

    uint32_t pushes = 0;
    for (uint32_t i = 0; i < CROWD_SPRING_JOINTS; i++) {
        const sup_vrm_joint *spring = &avatar->springs[i];
        const sup_transform *rest = &avatar->rest[spring->joint];
        tail *state = &character->tails[i];
        pose head = at_rest(poses[avatar->parents[spring->joint]], rest);
        float length = avatar->lengths[i];
        sup_vec3 bone = quat_rotate(head.rotation, spring->tail);

        sup_vec3 next = v3_add_scaled(state->current, v3_sub(state->current, state->previous),
                                      1 - spring->drag_force);
        next = v3_add_scaled(next, bone, dt * spring->stiffness / length);
        next = v3_add_scaled(next, spring->gravity_dir, dt * spring->gravity_power);
        next = at_length(head.position, next, length);
        for (uint32_t c = 0; c < spring->collider_count; c++) {
            if (push_out(&colliders[spring->colliders[c]], spring->hit_radius, &next)) {
                next = at_length(head.position, next, length);
                pushes++;
            }
        }
        *state = (tail){next, state->current};

        sup_vec3 to = quat_rotate(quat_conjugate(head.rotation), v3_sub(next, head.position));
        sup_quat swing = shortest_arc(spring->tail, to, length);
        rotations[spring->joint] = quat_multiply(rest->rotation, swing);
        poses[spring->joint] = (pose){head.position, quat_multiply(head.rotation, swing)};
    }
    return pushes;
}
