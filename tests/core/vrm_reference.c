#include "vrm_reference.h"

#include "support/testing.h"

#define RADIANS (float)(SUP_PI / 180)

static float draw(uint64_t *seed, double low, double high) {
    return (float)random_between(seed, low, high);
}

static sup_vec3 draw_vector(uint64_t *seed, double size) {
    float x = draw(seed, -size, size), y = draw(seed, -size, size);
    return v3(x, y, draw(seed, -size, size));
}

vrm_avatar vrm_make_avatar(uint64_t seed) {
    vrm_avatar avatar = {.parents = {SUP_NO_JOINT, VRM_HIPS, VRM_HIPS},
                         .rest = {sup_transform_at(0, 1, 0), sup_transform_at(0, 0.5, 0),
                                  sup_transform_at(0.1, 0.3, 0)}};
    for (uint32_t j = VRM_BODY; j < VRM_JOINTS; j++) {
        bool is_root = j % 5 == VRM_BODY;
        avatar.parents[j] = is_root ? j % 2 : j % 15 == 1 ? j - 2 : j - 1;
        sup_vec3 place = is_root
                             ? v3_scale(v3_normalize_or(draw_vector(&seed, 1), v3(0, 0, 1)), 0.2F)
                             : v3_add(v3(0, -0.08F, 0), draw_vector(&seed, 0.02));
        avatar.rest[j] = sup_transform_at(place.x, place.y, place.z);
        avatar.rest[j].rotation = sup_quat_from_euler(draw_vector(&seed, 25));
        if (j % 11 == 0)
            continue;
        sup_vrm_joint *spring = &avatar.springs[avatar.spring_count++];
        *spring = (sup_vrm_joint){.joint = j, .center = SUP_NO_JOINT};
        spring->tail = v3_add(v3(0, -0.08F, 0), draw_vector(&seed, 0.02));
        spring->stiffness = draw(&seed, 0.5, 2);
        spring->gravity_power = draw(&seed, 0, 0.5);
        spring->gravity_dir =
            v3_normalize_or(v3_add(v3(0, -1, 0), draw_vector(&seed, 0.5)), v3_all(0));
        spring->drag_force = draw(&seed, 0.3, 0.8);
        spring->hit_radius = draw(&seed, 0, 0.03);
    }
    return avatar;
}

sup_transform vrm_animate(const vrm_avatar *avatar, uint32_t joint, uint32_t step) {
    sup_transform pose = avatar->rest[joint];
    float wave = (float)sup_sin_degrees((5.0 + joint) * step);
    if (joint == VRM_HIPS)
        pose.position = dv3_offset(pose.position, v3(0.2F * wave, 0.05F * wave * wave, 0));
    if (joint < VRM_BODY)
        pose.rotation = sup_quat_from_euler(v3(10 * wave, 40 * wave, 15 * wave * (float)joint));
    return pose;
}

static sup_vec3 unit(sup_vec3 a) {
    return v3_scale(a, 1 / v3_length(a));
}

static sup_quat shortest_arc(sup_vec3 from, sup_vec3 to) {
    sup_vec3 axis = v3_cross(from, to);
    return sup_quat_normalize((sup_quat){axis.x, axis.y, axis.z, 1 + v3_dot(from, to)});
}

static sup_vec3 to_world(const vrm_reference *r, uint32_t joint, sup_vec3 point) {
    return joint == SUP_NO_JOINT
               ? point
               : v3_add(r->positions[joint], quat_rotate(r->rotations[joint], point));
}

static sup_vec3 from_world(const vrm_reference *r, uint32_t joint, sup_vec3 point) {
    return joint == SUP_NO_JOINT ? point
                                 : quat_rotate(quat_conjugate(r->rotations[joint]),
                                               v3_sub(point, r->positions[joint]));
}

static void place(vrm_reference *r, uint32_t joint, sup_transform local) {
    uint32_t parent = r->avatar->parents[joint];
    r->locals[joint] = local.rotation;
    r->positions[joint] = to_world(r, parent, dv3_round(local.position));
    r->rotations[joint] = parent == SUP_NO_JOINT
                              ? local.rotation
                              : quat_multiply(r->rotations[parent], local.rotation);
}

vrm_reference vrm_reference_start(const vrm_avatar *avatar) {
    vrm_reference r = {.avatar = avatar};
    for (uint32_t j = 0; j < VRM_JOINTS; j++)
        place(&r, j, avatar->rest[j]);
    for (const sup_vrm_joint *s = avatar->springs; s < avatar->springs + avatar->spring_count; s++)
        r.tails[s->joint][0] = r.tails[s->joint][1] =
            from_world(&r, s->center, to_world(&r, s->joint, s->tail));
    return r;
}

// The distance, which is negative in contact, and the way to push.
static float measure(const vrm_reference *r, const sup_vrm_collider *collider, sup_vec3 point,
                     float hit_radius, sup_vec3 *direction) {
    sup_vec3 start = to_world(r, collider->joint, collider->offset), delta = v3_sub(point, start);
    if (collider->shape == SUP_VRM_PLANE) {
        *direction = unit(quat_rotate(r->rotations[collider->joint], collider->normal));
        return v3_dot(delta, *direction) - hit_radius;
    }
    if (collider->shape == SUP_VRM_CAPSULE) {
        sup_vec3 span = v3_sub(to_world(r, collider->joint, collider->tail), start);
        delta =
            v3_add_scaled(delta, span, -clamp_f(v3_dot(span, delta) / v3_dot(span, span), 0, 1));
    }
    *direction = v3_scale(unit(delta), collider->inside ? -1 : 1);
    return collider->inside ? collider->radius - hit_radius - v3_length(delta)
                            : v3_length(delta) - collider->radius - hit_radius;
}

// A direction on the limit's axes.
static sup_vec3 limit(const sup_vrm_joint *spring, sup_vec3 to) {
    float angle = spring->limit_angle * RADIANS, most_yaw = spring->limit_yaw * RADIANS;
    if (spring->limit == SUP_VRM_CONE) {
        sup_vec3 across = v3_scale(unit(v3(to.x, 0, to.z)), sinf(angle));
        return to.y < cosf(angle) ? v3(across.x, cosf(angle), across.z) : to;
    }
    float pitch = clamp_f(atan2f(to.z, to.y), -angle, angle);
    float yaw = spring->limit == SUP_VRM_HINGE ? 0 : clamp_f(asinf(to.x), -most_yaw, most_yaw);
    return v3(sinf(yaw), cosf(yaw) * cosf(pitch), cosf(yaw) * sinf(pitch));
}

// Keeps the bone's length and its limit. Its joint is at rest in its parent.
static sup_vec3 constrain(vrm_reference *r, const sup_vrm_joint *spring, sup_vec3 tail) {
    sup_vec3 head = r->positions[spring->joint], to = unit(v3_sub(tail, head));
    if (spring->limit != SUP_VRM_NO_LIMIT) {
        sup_vec3 axis = unit(spring->tail);
        sup_quat frame = axis.y == -1 ? (sup_quat){1, 0, 0, 0} : shortest_arc(v3(0, 1, 0), axis);
        frame = quat_multiply(quat_multiply(r->rotations[spring->joint], frame),
                              sup_quat_normalize(spring->limit_rotation));
        sup_vec3 free = to;
        to = quat_rotate(frame, limit(spring, quat_rotate(quat_conjugate(frame), to)));
        r->limited += v3_distance(to, free) > 1e-3F;
    }
    return v3_add_scaled(head, to, v3_length(spring->tail));
}

static void swing(vrm_reference *r, const sup_vrm_joint *spring) {
    const float dt = 1.0F / 60;
    uint32_t joint = spring->joint;
    sup_vec3 *tails = r->tails[joint], axis = unit(spring->tail);
    sup_vec3 next =
        to_world(r, spring->center,
                 v3_add_scaled(tails[0], v3_sub(tails[0], tails[1]), 1 - spring->drag_force));
    next = v3_add_scaled(next, quat_rotate(r->rotations[joint], axis), dt * spring->stiffness);
    next =
        constrain(r, spring, v3_add_scaled(next, spring->gravity_dir, dt * spring->gravity_power));
    for (uint32_t i = 0; i < spring->collider_count; i++) {
        sup_vec3 direction;
        float distance = measure(r, &r->avatar->colliders[spring->colliders[i]], next,
                                 spring->hit_radius, &direction);
        if (distance < 0)
            next = constrain(r, spring, v3_add_scaled(next, direction, -distance));
        r->pushes[spring->colliders[i]] += distance < 0;
    }
    tails[1] = tails[0];
    tails[0] = from_world(r, spring->center, next);
    sup_transform local = r->avatar->rest[joint];
    local.rotation = sup_quat_normalize(
        quat_multiply(local.rotation, shortest_arc(axis, unit(from_world(r, joint, next)))));
    place(r, joint, local);
}

void vrm_reference_step(vrm_reference *r) {
    const vrm_avatar *avatar = r->avatar;
    r->steps++;
    for (uint32_t j = 0, s = 0; j < VRM_JOINTS; j++) {
        place(r, j, vrm_animate(avatar, j, r->steps));
        if (s < avatar->spring_count && avatar->springs[s].joint == j)
            swing(r, &avatar->springs[s++]);
    }
}
