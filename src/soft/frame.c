#include "soft/frame.h"

#include "core/error.h"
#include "soft/pieces/pieces.h"

#define MIN_SIZE 1e-5F // m
#define MAX_SIZE 1e6F
#define FLATTEST 1e-6    // volume over the largest scale cubed: a flat matrix rounds to under this
#define SAME_SCALE 2e-5F // a turning matrix's rounding stays under this

sup_status sup_frame_check_scale(const sup_live_body *body, sup_error *error) {
    const sup_matrix *m = &body->mount->matrix;
    sup_vec3 scale = matrix_scales(m);
    const sup_soft_asset_info *info =
        &(body->asset->piece ? body->asset->piece : body->asset)->info;
    float largest = v3_largest(scale), size = (sqrtf(info->area) + info->length) * largest;
    if (!(fabsf(sup_matrix_determinant(m)) > FLATTEST * largest * largest * largest))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "a scale of (%g, %g, %g) in the world flattens the body", scale.x, scale.y,
                        scale.z);
    if (!(size >= MIN_SIZE && size <= MAX_SIZE))
        return SUP_FAIL(error, SUP_ERROR_LIMIT,
                        "the body is about %g m across; expected %g to %g m", size, MIN_SIZE,
                        MAX_SIZE);
    return SUP_OK;
}

static sup_matrix without_rotation(const sup_matrix *matrix, sup_quat rotation) {
    sup_quat back = quat_conjugate(rotation);
    return (sup_matrix){quat_rotate(back, matrix->x),
                        quat_rotate(back, matrix->y),
                        quat_rotate(back, matrix->z),
                        {0, 0, 0}};
}

sup_quat sup_frame_take_scale(sup_live_body *body) {
    const sup_matrix *pose = &body->mount->matrix;
    sup_quat rotation = sup_transform_from_matrix(pose).rotation;
    sup_matrix scale = without_rotation(pose, rotation);
    matrix_store_axes(body->state->scale_axes, &scale);
    body_make_stale(body, SUP_STALE_REST);
    return rotation;
}

// `after` with `before` undone first. Only the axes count.
static sup_matrix change_between(const sup_matrix *before, const sup_matrix *after) {
    sup_matrix undo = sup_matrix_identity();
    sup_matrix_invert(before, &undo);
    return sup_matrix_multiply(after, &undo);
}

sup_goal sup_frame_goal(const sup_live_body *body, const sup_matrix *pose) {
    sup_matrix scale = frame_scale(body), turn = change_between(&scale, pose);
    sup_goal goal = {.origin = frame_place(body, pose, body_center(body))};
    matrix_store_axes(goal.axes, &turn);
    return goal;
}

sup_quat sup_frame_rotation(const sup_live_body *body, const sup_matrix *pose) {
    sup_matrix scale = frame_scale(body), turn = change_between(&scale, pose);
    return sup_transform_from_matrix(&turn).rotation;
}

// The body's pose, had it had the mount's present scale. False if that is the pose that it has.
static bool rescale_pose(const sup_live_body *body, sup_matrix *rescaled) {
    const sup_matrix *now = &body->mount->matrix;
    sup_matrix scale = frame_scale(body), pose = frame_pose(body);
    bool is_same = have_same_scale(now, &scale, SAME_SCALE);
    if (is_same && !body->mount->scale_jumped)
        return false;
    if (!is_same && body->mount->held) { // it has just started, at a scale that has since changed
        *rescaled = *now;
        return true;
    }
    sup_matrix change = sup_pose_scale_change(body->mount);
    *rescaled = sup_matrix_multiply(&pose, &change);
    bool explains = have_same_scale(rescaled, now, 10 * SAME_SCALE);
    if (is_same) // two mirrors look like half a turn, unless the body was made after them
        return explains && distance_of_axes(rescaled, now) < distance_of_axes(&pose, now);
    if (explains)
        return true;
    // It was made since the last step, or a turn under a stretched parent has sheared it.
    sup_matrix turn = change_between(&scale, &pose);
    scale = without_rotation(now, sup_transform_from_matrix(now).rotation);
    *rescaled = sup_matrix_multiply(&turn, &scale);
    rescaled->origin = pose.origin;
    return true;
}

static sup_matrix resizing_to(const sup_live_body *body, const sup_matrix *rescaled) {
    const sup_soft_state *state = body->state;
    sup_matrix pose = frame_pose(body), resize = change_between(&pose, rescaled);
    // What hangs from its node grows from there. What is free grows where it is.
    bool hangs = body_hangs(body);
    sup_vec3 pivot = hangs ? frame_place(body, &pose, body_center(body)) : state->center;
    resize.origin =
        hangs ? sup_matrix_point(rescaled, body_center(body)) : dv3_offset(state->origin, pivot);
    resize.origin = sup_matrix_point(&resize, v3_scale(pivot, -1));
    return resize;
}

// If the mount's scale is no longer the body's, gives the map from the body's frame to the world
// that resizes it and moves it no further.
static bool frame_resizing(const sup_live_body *body, sup_matrix *resize) {
    sup_matrix rescaled;
    if (!rescale_pose(body, &rescaled))
        return false;
    *resize = resizing_to(body, &rescaled);
    return true;
}

bool sup_frame_shown(const sup_live_body *body, const sup_felt *felt, sup_matrix *frame) {
    *frame = sup_matrix_identity();
    frame->origin = body->state->origin;
    bool is_resized = frame_resizing(body, frame);
    if (felt->carries)
        *frame = jump_matrix(&felt->carry, *frame);
    return is_resized;
}

// Of the pins, or else of the whole body.
static sup_vec3 carrying_velocity(const sup_live_body *body) {
    const sup_paths *paths = &body->paths;
    uint32_t count = paths->pin_count ? paths->pin_count : body->asset->vertex_count;
    sup_dvec3 sum = {0, 0, 0};
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t v = paths->pin_count ? paths->by_distance[i] : i;
        sum = dv3_offset(sum, v3_scale(xyz(body->velocity[v]), body->mass[v]));
        total += body->mass[v];
    }
    return dv3_round(dv3_scale(sum, 1 / total));
}

// The rotation of a shape that was turned by `rotation`, once resized.
static sup_quat resize_rotation(const sup_live_body *body, sup_quat rotation,
                                const sup_matrix *resize, const sup_matrix *old_scale) {
    sup_matrix scale = frame_scale(body), turn = matrix_of_quat(rotation);
    sup_matrix fitted = sup_matrix_multiply(&turn, old_scale);
    fitted = sup_matrix_multiply(resize, &fitted);
    turn = change_between(&scale, &fitted);
    return sup_transform_from_matrix(&turn).rotation;
}

// Spin mirrors as an axis does, and like other motion it shrinks but never grows.
static void resize_pieces(const sup_live_body *body, const sup_matrix *resize,
                          const sup_matrix *old_scale) {
    float share = min_f(v3_largest(matrix_scales(resize)), 1);
    share = sup_matrix_determinant(resize) < 0 ? -share : share;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_piece *piece = &body->pieces->each[v];
        piece->rotation = resize_rotation(body, piece->rotation, resize, old_scale);
        piece->momentum = v3_scale(matrix_direction(resize, piece->momentum), share);
    }
}

// What the state holds about the rest shape, which has just changed from `old_scale`.
static void resize_memories(sup_live_body *body, const sup_matrix *resize,
                            const sup_matrix *old_scale) {
    body->state->fit = resize_rotation(body, body->state->fit, resize, old_scale);
    if (body->pieces)
        resize_pieces(body, resize, old_scale);
    sup_matrix scale = frame_scale(body), regrow = change_between(old_scale, &scale);
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        body->dent[v] = with_w(matrix_direction(&regrow, xyz(body->dent[v])), 0);
    if (sup_matrix_determinant(&regrow) > 0 || body->asset->is_lines)
        return;
    // A mirror turns every hinge the other way.
    for (uint32_t i = 0; i < SUP_LANES * body->asset->angles[SUP_BEND].count; i++) {
        sup_angle_memory *memory = &body->angles[SUP_BEND].memory[i / SUP_LANES];
        memory->strain[i % SUP_LANES] *= -1;
        memory->yielded[i % SUP_LANES] *= -1;
    }
}

void sup_frame_follow_scale(sup_live_body *body) {
    sup_soft_state *state = body->state;
    sup_matrix rescaled;
    if (!rescale_pose(body, &rescaled))
        return;
    sup_matrix resize = resizing_to(body, &rescaled);
    // Motion about the carrying velocity shrinks and mirrors with the body, but never grows.
    float growth = v3_largest(matrix_scales(&resize));
    sup_vec3 carried = carrying_velocity(body);
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_vec3 own = matrix_direction(&resize, v3_sub(xyz(body->velocity[v]), carried));
        body->velocity[v] = with_w(v3_add_scaled(carried, own, 1 / max_f(growth, 1)), 0);
        body->position[v] = with_w(matrix_direction(&resize, xyz(body->position[v])), 0);
    }
    state->origin = resize.origin;
    state->center = matrix_direction(&resize, state->center);
    state->half_size = matrix_half_size(&resize, state->half_size);

    sup_matrix old_scale = frame_scale(body);
    frame_set_pose(body, &rescaled);
    sup_frame_take_scale(body);
    resize_memories(body, &resize, &old_scale);
}

static void turn_all(const sup_matrix *turn, sup_float4 *vectors, uint32_t count) {
    for (uint32_t v = 0; v < count; v++)
        vectors[v] = with_w(matrix_direction(turn, xyz(vectors[v])), vectors[v].w);
}

void sup_frame_jump(sup_live_body *body, const sup_jump *jump) {
    sup_soft_state *state = body->state;
    const sup_matrix *turn = &jump->turn;
    sup_matrix pose = jump_matrix(jump, frame_pose(body));
    frame_set_pose(body, &pose);
    state->origin = sup_matrix_point(turn, dv3_relative(state->origin, jump->from));
    if (turn->x.x == 1 && turn->y.y == 1 && turn->x.y == 0 && turn->x.z == 0 && turn->y.z == 0)
        return;
    state->center = matrix_direction(turn, state->center);
    state->half_size = matrix_half_size(turn, state->half_size);
    state->fit =
        sup_quat_normalize(quat_multiply(sup_transform_from_matrix(turn).rotation, state->fit));
    turn_all(turn, body->position, body->asset->padded_count);
    turn_all(turn, body->velocity, body->asset->vertex_count);
    turn_all(turn, body->move, body->asset->vertex_count);
    if (body->pieces)
        sup_pieces_turn(body, sup_transform_from_matrix(turn).rotation);
}

void sup_frame_take_hold(sup_live_body *body) {
    sup_matrix scale = frame_scale(body);
    sup_pose_hold(body->mount);
    if (have_same_scale(&body->mount->matrix, &scale, SAME_SCALE))
        frame_set_pose(body, &body->mount->matrix);
}

void sup_frame_recenter(sup_live_body *body) {
    sup_soft_state *state = body->state;
    if (v3_largest(state->center) < body->rest_radius / 2)
        return;
    for (uint32_t v = 0; v < body->asset->padded_count; v++)
        body->position[v] = with_w(v3_sub(xyz(body->position[v]), state->center), 0);
    state->origin = dv3_offset(state->origin, state->center);
    state->center = v3(0, 0, 0);
}
