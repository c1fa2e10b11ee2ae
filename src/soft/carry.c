#include "soft/carry.h"

#include "core/error.h"
#include "soft/frame.h"
#include "soft/pins.h"
#include "soft/skinned.h"
#include <string.h>

sup_status sup_carry_reserve(sup_live_body *body, sup_error *error) {
    sup_carry *carry = &body->carry;
    if (carry->colliders)
        return SUP_OK;
    carry->collider_room = min_u(64 + body->asset->vertex_count / 16, body->near.room);
    carry->drift = SUP_TAKE(&body->pool, sup_float4, body->room.vertices);
    if (carry->drift)
        carry->colliders = SUP_TAKE(&body->pool, sup_live_collider, carry->collider_room);
    body->pool.failed = false; // it may be tried again
    return carry->colliders ? SUP_OK : SUP_FAIL_MEMORY(error);
}

void sup_carry_restart(sup_live_body *body) {
    sup_inertia_restart(&body->carry.inertia);
    body->carry.state->waits = body->mount->held;
}

static bool is_plain(const sup_live_body *body) {
    return body->carry.state->waits || sup_inertia_is_plain(&body->def.inertia);
}

// A mount that is held stands still at a goal, which its root has yet to reach and may pass. The
// body waits with it, and then is carried to wherever the two have met.
static sup_felt catching_up(const sup_live_body *body) {
    sup_matrix pose = frame_pose(body);
    const sup_matrix *mount = &body->mount->matrix;
    if (sup_inertia_is_plain(&body->def.inertia) || matrices_equal(&pose, mount) ||
        frame_is_hidden(body))
        return (sup_felt){0};
    sup_matrix turn = matrix_of_quat(quat_multiply(
        sup_frame_rotation(body, mount), quat_conjugate(sup_frame_rotation(body, &pose))));
    turn.origin = mount->origin;
    return (sup_felt){.carries = true, .carry = {pose.origin, turn}};
}

static void wait_if_held(sup_live_body *body) {
    if (body->carry.state->waits && !body->mount->held) {
        sup_felt felt = catching_up(body);
        if (felt.carries)
            sup_frame_jump(body, &felt.carry);
        sup_inertia_restart(&body->carry.inertia);
    }
    body->carry.state->waits = body->mount->held;
}

void sup_carry_begin_update(sup_live_body *body, float dt) {
    wait_if_held(body);
    if (is_plain(body))
        return;
    sup_inertia_begin_update(&body->carry.inertia, dt);
    const sup_pose_node *joint = sup_skinned_joint(body);
    if (joint && body->def.inertia.teleport != SUP_TELEPORT_NONE)
        sup_inertia_watch_joint(&body->carry.inertia, joint, dt);
}

bool sup_carry_begin_step(sup_live_body *body) {
    sup_carry *carry = &body->carry;
    if (carry->is_on)
        carry->felt = (sup_felt){0};
    carry->is_on =
        !is_plain(body) && body->state->activity != SUP_SUSPENDED && !frame_suspends(body);
    if (!carry->is_on)
        sup_inertia_rest(&carry->inertia);
    return carry->is_on;
}

static sup_center_motion center_motion(const sup_live_body *body, const sup_skin_shape *shape) {
    sup_matrix before = frame_pose(body), after = sup_inertia_holder(&body->carry.inertia);
    // One that started again in the midst of a resize has the new scale already.
    const sup_matrix *mount = &body->mount->matrix;
    if (body->mount->scale_changed && have_same_scale(&before, mount, 1e-6F) &&
        distance_of_axes(&before, mount) < distance_of_axes(&before, &after))
        after = *mount;
    sup_matrix then = pins_last_center(body), now = shape ? sup_pins_center(body, shape) : then;
    return (sup_center_motion){sup_matrix_multiply(&before, &then),
                               sup_matrix_multiply(&after, &now)};
}

void sup_carry_step(sup_live_body *body, float step, bool ends_update) {
    sup_carry *carry = &body->carry;
    sup_center_motion center = center_motion(body, skinned_at_step(body));
    carry->felt = sup_inertia_step(&carry->inertia, &center, step, ends_update);
    if (carry->felt.carries)
        sup_frame_jump(body, &carry->felt.carry);
}

sup_felt sup_carry_peek(const sup_live_body *body, const sup_surroundings *world) {
    sup_matrix pose = frame_pose(body);
    if (body->carry.state->waits)
        return catching_up(body);
    if (is_plain(body) || (world->phase == 0 && matrices_equal(&pose, &body->mount->matrix)))
        return (sup_felt){0};
    sup_center_motion center = center_motion(body, skinned_now(body));
    return sup_inertia_peek(&body->carry.inertia, &center, world->phase * world->step);
}

bool sup_carry_teleport(sup_live_body *body, const sup_jump *jump) {
    bool goes = sup_skinned_is_teleported(body);
    sup_matrix pose = frame_pose(body);
    sup_inertia_teleport(&body->carry.inertia, jump);
    if (goes)
        sup_frame_jump(body, jump);
    if (goes == body->mount->teleported)
        return goes;
    // Its joints and its mount have parted.
    if (body->mount->teleported)
        pose = jump_matrix(jump, pose);
    frame_set_pose(body, &pose);
    sup_skinned_remember(body, skinned_now(body));
    return goes;
}

void sup_carry_add_drift(sup_live_body *body) {
    const sup_carry *carry = &body->carry;
    const sup_twist *local = &carry->felt.local;
    sup_stepper *s = &body->step;
    bool drifts = carry->is_on && body->def.inertia.local_depth > 0 && body->paths.pin_count > 0;
    s->drift = drifts ? carry->drift : NULL;
    if (!drifts)
        return;
    sup_vec3 center = dv3_relative(carry->felt.center, body->state->origin);
    memset(carry->drift, 0, body->asset->padded_count * sizeof *carry->drift);
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        float share = inertia_depth_share(&body->def.inertia, body->pins.depth[v]);
        sup_quat turn = sup_quat_of_turn(v3_scale(local->turn, share));
        sup_vec3 arm = v3_sub(xyz(body->position[v]), center);
        sup_vec3 move = v3_add_scaled(v3_sub(quat_rotate(turn, arm), arm), local->travel, share);
        sup_vec3 drift = v3_scale(move, 1 / s->world->step);
        carry->drift[v] = with_w(drift, 0);
        body->velocity[v] = with_w(v3_add(quat_rotate(turn, xyz(body->velocity[v])), drift), 0);
    }
}

void sup_carry_remove_drift(sup_live_body *body) {
    const sup_float4 *drift = body->step.drift;
    for (uint32_t v = 0; drift && v < body->asset->vertex_count; v++)
        body->velocity[v] = with_w(v3_sub(xyz(body->velocity[v]), xyz(drift[v])), 0);
}

void sup_carry_add_forces(sup_live_body *body) {
    sup_stepper *s = &body->step;
    const sup_felt *felt = &body->carry.felt;
    bool flings = body->carry.is_on && body->def.inertia.centrifugal > 0;
    if (!flings && !s->drift)
        return;
    sup_float4 *force = body->field_force;
    if (!s->in_field)
        memset(force, 0, body->asset->padded_count * sizeof *force);
    s->in_field = true;
    float drag = (float)(1 - sup_exp(-body->def.drag * body->plan.substep)) / body->plan.substep;
    sup_vec3 center = dv3_relative(felt->center, body->state->origin);
    // The force is held through the step, so it points as it will halfway.
    sup_quat halfway = sup_quat_of_turn(v3_scale(felt->motion.turn, 0.5F));
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_vec3 arm = v3_sub(xyz(body->position[v]), center);
        sup_vec3 push = quat_rotate(halfway, inertia_centrifugal(&body->def.inertia, felt, arm));
        if (s->drift)
            push = v3_add_scaled(push, xyz(s->drift[v]), drag);
        force[v] = with_w(v3_add_scaled(xyz(force[v]), push, body->mass[v]), 0);
    }
}
