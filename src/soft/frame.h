// How a body stands to its mount: where the mount puts its rest shape, and what happens when the
// mount changes scale.
#ifndef SUP_SOFT_FRAME_H
#define SUP_SOFT_FRAME_H

#include "soft/body.h"

// Fails if the mount makes the body flat, or too small or large for floats.
sup_status sup_frame_check_scale(const sup_live_body *body, sup_error *error);

static inline bool frame_suspends(const sup_live_body *body) {
    return body->mount->suspended || sup_frame_check_scale(body, NULL) != SUP_OK;
}

// Its vertices are not shown, but its animated pose.
static inline bool frame_is_hidden(const sup_live_body *body) {
    return body->state->activity != SUP_RUNNING || frame_suspends(body);
}

// Takes the mount's scale for the rest shape, and returns the mount's rotation.
sup_quat sup_frame_take_scale(sup_live_body *body);

static inline sup_matrix frame_pose(const sup_live_body *body) {
    return matrix_of_axes(body->state->pose_axes, body->state->pose_origin);
}

static inline sup_matrix frame_scale(const sup_live_body *body) {
    return matrix_of_axes(body->state->scale_axes, (sup_dvec3){0, 0, 0});
}

static inline void frame_set_pose(sup_live_body *body, const sup_matrix *pose) {
    matrix_store_axes(body->state->pose_axes, pose);
    body->state->pose_origin = pose->origin;
}

// Where `pose` puts an input position, in the body's frame.
static inline sup_vec3 frame_place(const sup_live_body *body, const sup_matrix *pose, sup_vec3 p) {
    return dv3_relative(sup_matrix_point(pose, p), body->state->origin);
}

// Where `pose` puts the `rest` array, in the body's frame.
sup_goal sup_frame_goal(const sup_live_body *body, const sup_matrix *pose);

// The map from the body's frame to the world at the clock, given what carries it until then.
// Returns whether that resizes it.
bool sup_frame_shown(const sup_live_body *body, const sup_felt *felt, sup_matrix *frame);

// Applies the resizing to the state, so that the body does not feel it.
void sup_frame_follow_scale(sup_live_body *body);

// Carries the body through a teleport, unfelt.
void sup_frame_jump(sup_live_body *body, const sup_jump *jump);

// For a free body that is being pinned: its mount goes straight to the transform last set.
void sup_frame_take_hold(sup_live_body *body);

// Moves the frame to the body if the body has strayed from it.
void sup_frame_recenter(sup_live_body *body);

// The rotation by which `pose` turns the `rest` array.
sup_quat sup_frame_rotation(const sup_live_body *body, const sup_matrix *pose);

#endif
