#include "inertia/inertia.h"

#include "core/error.h"
#include "inertia/params.h"

#define RADIANS ((float)(SUP_PI / 180))

// A root's shortest axis over its longest. In a flatter space, rounding looks like a turn.
#define FLATTEST 1e-5F

_Static_assert(sizeof(sup_inertia_state) == 320, "the state has padding");

const char *const sup_teleport_names[] = {"none", "reset", "keep", NULL};

static const sup_stance nowhere = {{0, 0, 0}, {0, 0, 0, 1}};

sup_status sup_inertia_make(sup_live_inertia *inertia, const sup_inertia *def, const sup_pose *pose,
                            sup_pose_node *holder, sup_error *error) {
    sup_pose_node *anchor, *root;
    if (!words_are_zero(def->reserved, sizeof def->reserved))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "inertia.reserved must be zeros");
    if (sup_pose_find(pose, def->anchor, true, &anchor, NULL) != SUP_OK ||
        sup_pose_find(pose, def->root, true, &root, NULL) != SUP_OK)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE,
                        "inertia.root or inertia.anchor was destroyed, or never made");
    if (!root)
        for (root = holder;
             root != anchor && !root->tops_scene && root->parent && root->parent != anchor;)
            root = root->parent;
    *inertia = (sup_live_inertia){def, inertia->state, anchor, root, holder, 0};
    sup_pose_bear(root);
    sup_pose_bear(anchor);
    root->users++;
    if (anchor)
        anchor->users++;
    return SUP_OK;
}

void sup_inertia_release(sup_live_inertia *inertia) {
    if (inertia->root)
        inertia->root->users--;
    if (inertia->anchor)
        inertia->anchor->users--;
    inertia->root = inertia->anchor = NULL;
}

bool sup_inertia_is_plain(const sup_inertia *def) {
    return (def->anchor.id == 0 || def->anchor_inertia == 1) && def->world == 1 &&
           def->local == 1 && def->smoothing == 0 && def->teleport == SUP_TELEPORT_NONE &&
           isinf(def->speed_limit) && isinf(def->rotation_limit) && isinf(def->local_speed_limit) &&
           isinf(def->local_rotation_limit) && def->local_depth == 0 && def->centrifugal == 0;
}

sup_quat sup_quat_of_turn(sup_vec3 turn) {
    float angle = v3_length(turn);
    if (angle < 0.5F)
        return quat_turned(nowhere.rotation, turn);
    double half = angle * (90 / SUP_PI);
    sup_vec3 axis = v3_scale(turn, (float)sup_sin_degrees(half) / angle);
    return (sup_quat){axis.x, axis.y, axis.z, (float)sup_cos_degrees(half)};
}

static sup_stance stance_of(const sup_matrix *matrix) {
    return (sup_stance){matrix->origin, sup_transform_from_matrix(matrix).rotation};
}

static sup_vec3 on_axes_of(const sup_stance *stance, sup_vec3 direction) {
    return quat_rotate(quat_conjugate(stance->rotation), direction);
}

static sup_twist twist_scale(sup_twist a, float s) {
    return (sup_twist){v3_scale(a.travel, s), v3_scale(a.turn, s)};
}

static sup_twist twist_sub(sup_twist a, sup_twist b) {
    return (sup_twist){v3_sub(a.travel, b.travel), v3_sub(a.turn, b.turn)};
}

static sup_twist twist_rotate(sup_quat rotation, sup_twist a) {
    return (sup_twist){quat_rotate(rotation, a.travel), quat_rotate(rotation, a.turn)};
}

// How a stance moved relative to its parent, on the parent's axes.
static sup_twist motion_within(const sup_stance *parent_before, const sup_stance *before,
                               const sup_stance *parent_after, const sup_stance *after) {
    // Written as differences, which keep their digits far from the parent.
    sup_vec3 moved = dv3_relative(dv3_sub(after->position, parent_after->position),
                                  dv3_sub(before->position, parent_before->position));
    sup_vec3 arm = dv3_relative(before->position, parent_before->position);
    sup_vec3 swept = v3_sub(on_axes_of(parent_after, arm), on_axes_of(parent_before, arm));
    return (sup_twist){
        v3_add(on_axes_of(parent_after, moved), swept),
        quat_turn_between(quat_multiply(quat_conjugate(parent_before->rotation), before->rotation),
                          quat_multiply(quat_conjugate(parent_after->rotation), after->rotation))};
}

static bool is_flat(const sup_matrix *matrix) {
    sup_vec3 scales = matrix_scales(matrix);
    return min_f(scales.x, min_f(scales.y, scales.z)) < FLATTEST * v3_largest(scales);
}

// The centre as it would now stand, had it moved only within the root. That is measured in the
// root's own space, where a change of the root's scale does not show.
static sup_stance center_in_old_root(const sup_live_inertia *inertia, const sup_matrix *after,
                                     const sup_stance *unmoved) {
    const sup_inertia_state *state = inertia->state;
    sup_matrix root = inertia->root->matrix, center = *after, undo;
    sup_matrix old_root = matrix_of_axes(state->root_axes, state->root_origin);
    center.origin = dv3_sub(center.origin, root.origin);
    root.origin = nowhere.position;
    if (is_flat(&root) || !sup_matrix_invert(&root, &undo))
        return *unmoved;
    center = sup_matrix_multiply(&undo, &center);
    center = sup_matrix_multiply(&old_root, &center);
    return stance_of(&center);
}

// A mirror would look like half a turn.
static sup_stance stance_at_old_scale(const sup_pose_node *node) {
    if (!node)
        return nowhere;
    sup_matrix matrix = node->scale_changed ? sup_pose_unresized(node) : node->matrix;
    return stance_of(&matrix);
}

sup_matrix sup_inertia_holder(const sup_live_inertia *inertia) {
    if (!inertia->holder->scale_changed)
        return inertia->holder->matrix;
    sup_matrix holder = sup_pose_unresized(inertia->holder);
    sup_matrix root = sup_pose_unresized(inertia->root), undo;
    holder.origin = dv3_sub(holder.origin, root.origin);
    root.origin = nowhere.position;
    if (!sup_matrix_invert(&root, &undo))
        return inertia->holder->matrix;
    holder = sup_matrix_multiply(&undo, &holder);
    return sup_matrix_multiply(&inertia->root->matrix, &holder);
}

static bool is_near(const sup_inertia *def, sup_twist motion, sup_twist rates, float duration) {
    sup_twist excess = twist_sub(motion, twist_scale(rates, duration));
    return v3_length(excess.travel) <= def->teleport_distance &&
           v3_length(excess.turn) <= def->teleport_angle * RADIANS;
}

// A speed that looked like a jump is believed when it lasts.
static bool is_jump(const sup_live_inertia *inertia, int level, sup_twist motion, float duration) {
    const sup_inertia *def = inertia->def;
    if (def->teleport == SUP_TELEPORT_NONE)
        return false;
    return !is_near(def, motion, inertia->state->rates[level], duration) &&
           !is_near(def, motion, inertia->state->raw_rates[level], duration);
}

// Clips play no part in what the host sets, so no motion at all is no jump.
static void watch(sup_live_inertia *inertia, int level, sup_twist motion, float dt) {
    if (is_jump(inertia, level, motion, dt) && !is_near(inertia->def, motion, motion, 0))
        inertia->jumping_update |= 1U << level;
    inertia->state->jumping |= inertia->jumping_update;
}

void sup_inertia_begin_update(sup_live_inertia *inertia, float dt) {
    // A holder that is held stands at its goal already, and the root's way there must cancel out.
    inertia->jumping_update = inertia->holder->held ? (1U << SUP_LEVELS) - 1 : 0;
    inertia->state->jumping |= inertia->jumping_update;
    if (inertia->def->teleport == SUP_TELEPORT_NONE)
        return;
    const sup_pose_node *nodes[SUP_LEVELS] = {inertia->anchor, inertia->root, inertia->holder};
    sup_stance before[SUP_LEVELS + 1] = {nowhere, nowhere},
                                   after[SUP_LEVELS + 1] = {nowhere, nowhere};
    for (int level = inertia->anchor ? 0 : 1; level < SUP_LEVELS; level++) {
        sup_matrix goal = sup_pose_goal(nodes[level]);
        before[level + 1] = stance_of(&nodes[level]->matrix);
        after[level + 1] = stance_of(&goal);
        sup_twist motion =
            motion_within(&before[level], &before[level + 1], &after[level], &after[level + 1]);
        watch(inertia, level, motion, dt);
    }
}

void sup_inertia_watch_joint(sup_live_inertia *inertia, const sup_pose_node *joint, float dt) {
    sup_matrix root_goal = sup_pose_goal(inertia->root), goal = sup_pose_goal(joint);
    sup_stance root_before = stance_of(&inertia->root->matrix), before = stance_of(&joint->matrix);
    sup_stance root_after = stance_of(&root_goal), after = stance_of(&goal);
    watch(inertia, SUP_CENTER, motion_within(&root_before, &before, &root_after, &after), dt);
}

void sup_inertia_watch_center(sup_live_inertia *inertia, const sup_center_motion *center,
                              float dt) {
    sup_stance root = stance_of(&inertia->root->matrix);
    sup_stance before = stance_of(&center->before), after = stance_of(&center->after);
    watch(inertia, SUP_CENTER, motion_within(&root, &before, &root, &after), dt);
}

static sup_vec3 capped(sup_vec3 a, float most) {
    float length = v3_length(a);
    return length > most ? v3_scale(a, most / length) : a;
}

static sup_twist limited(sup_twist motion, float share, float speed, float degrees,
                         float duration) {
    return (sup_twist){capped(v3_scale(motion.travel, share), speed * duration),
                       capped(v3_scale(motion.turn, share), degrees * RADIANS * duration)};
}

static sup_twist felt_part(const sup_inertia *def, sup_inertia_state *state, int level,
                           sup_twist motion, float duration) {
    if (level == SUP_ANCHOR)
        return twist_scale(motion, def->anchor_inertia);
    if (level == SUP_CENTER)
        return limited(motion, def->local, def->local_speed_limit, def->local_rotation_limit,
                       duration);
    sup_twist felt = limited(motion, def->world, def->speed_limit, def->rotation_limit, duration);
    sup_twist rates = twist_scale(felt, 1 / duration), lag = twist_sub(rates, state->smoothed);
    if (def->smoothing == 0 || state->is_resting) {
        state->smoothed = rates;
        return felt;
    }
    // The exact response to a rate that holds through the step.
    double steps = (double)duration / def->smoothing, kept = sup_exp(-steps);
    state->smoothed = twist_sub(rates, twist_scale(lag, (float)kept));
    return twist_sub(felt, twist_scale(lag, (float)((1 - kept) * def->smoothing)));
}

// Moves the stances from `level` on, by a twist about the first of them.
static void carry_from(sup_stance *stances, int level, sup_twist twist, sup_quat *whole_turn) {
    sup_quat turn = sup_quat_of_turn(twist.turn);
    sup_dvec3 pivot = stances[level].position;
    for (int i = level; i < SUP_LEVELS; i++) {
        sup_vec3 arm = dv3_relative(stances[i].position, pivot);
        stances[i].position = dv3_offset(
            dv3_offset(stances[i].position, v3_sub(quat_rotate(turn, arm), arm)), twist.travel);
        stances[i].rotation = quat_multiply(turn, stances[i].rotation);
    }
    *whole_turn = quat_multiply(turn, *whole_turn);
}

// Adds up what the levels feel, on the world's axes, as it acts at the centre.
static void sum_felt(const sup_stance *stances, const sup_twist *parts, float duration,
                     sup_felt *felt) {
    felt->center = stances[SUP_CENTER].position;
    felt->local = parts[SUP_CENTER];
    for (int level = 0; level < SUP_LEVELS; level++) {
        felt->motion.travel = v3_add(felt->motion.travel, parts[level].travel);
        felt->motion.turn = v3_add(felt->motion.turn, parts[level].turn);
        felt->spin = v3_scale(felt->motion.turn, 1 / duration);
        if (level == SUP_CENTER)
            break;
        sup_vec3 arm = dv3_relative(stances[level + 1].position, stances[level].position);
        felt->motion.travel = v3_add(felt->motion.travel, v3_cross(felt->motion.turn, arm));
        felt->fling = v3_sub(felt->fling, v3_cross(felt->spin, v3_cross(felt->spin, arm)));
    }
}

// Takes a jump out of a level's motion. What it was doing before goes on, turned with the jump.
static bool leave_out_jump(const sup_live_inertia *inertia, sup_inertia_state *state, int level,
                           float duration, sup_twist *motion) {
    bool jumps = state->jumping >> level & 1 || is_jump(inertia, level, *motion, duration);
    state->raw_rates[level] = twist_scale(*motion, 1 / duration);
    if (!jumps) {
        state->rates[level] = state->raw_rates[level];
        return false;
    }
    sup_vec3 expected = v3_scale(state->rates[level].turn, duration);
    sup_quat turn =
        quat_multiply(sup_quat_of_turn(motion->turn), quat_conjugate(sup_quat_of_turn(expected)));
    state->rates[level] = twist_rotate(turn, state->rates[level]);
    if (level == SUP_ROOT)
        state->smoothed = twist_rotate(turn, state->smoothed);
    *motion = twist_scale(state->rates[level], duration);
    return true;
}

// What a float loses of a long way, which would be felt.
static sup_dvec3 lost_travel(sup_dvec3 from, sup_dvec3 to, sup_vec3 felt, sup_vec3 unfelt) {
    return dv3_offset(dv3_offset(dv3_sub(to, from), v3_scale(unfelt, -1)), v3_scale(felt, -1));
}

// Leaves the new rates in `state`.
static sup_felt split(const sup_live_inertia *inertia, sup_inertia_state *state,
                      const sup_center_motion *center, float duration) {
    sup_stance anchor = stance_at_old_scale(inertia->anchor),
               root = stance_at_old_scale(inertia->root);
    if (state->is_resting) {
        sup_matrix matrix = matrix_of_axes(state->root_axes, state->root_origin);
        state->root = stance_of(&matrix);
    }
    sup_stance stances[SUP_LEVELS] = {state->anchor, state->root, stance_of(&center->before)};
    sup_stance moved = center_in_old_root(inertia, &center->after, &stances[SUP_CENTER]);
    const sup_twist motions[SUP_LEVELS] = {
        motion_within(&nowhere, &state->anchor, &nowhere, &anchor),
        motion_within(&state->anchor, &state->root, &anchor, &root),
        motion_within(&state->root, &stances[SUP_CENTER], &state->root, &moved)};
    sup_felt felt = {.carry.from = center->before.origin};
    sup_quat whole_turn = nowhere.rotation;
    sup_twist parts[SUP_LEVELS];
    sup_dvec3 lost = nowhere.position;
    for (int level = 0; level < SUP_LEVELS; level++) {
        sup_twist motion = motions[level];
        felt.jumped |= leave_out_jump(inertia, state, level, duration, &motion);
        sup_twist part = felt_part(inertia->def, state, level, motion, duration);
        sup_twist unfelt = twist_sub(motions[level], part);
        sup_quat axes = level > 0 ? stances[level - 1].rotation : nowhere.rotation;
        parts[level] = twist_rotate(axes, part);
        if (v3_largest(unfelt.travel) + v3_largest(unfelt.turn) == 0)
            continue;
        // Turns do not add unless they share an axis, so the felt one is backed off the whole.
        unfelt.turn = quat_turn_between(nowhere.rotation,
                                        quat_multiply(quat_conjugate(sup_quat_of_turn(part.turn)),
                                                      sup_quat_of_turn(motions[level].turn)));
        felt.carries = true;
        if (level == (inertia->anchor ? SUP_ANCHOR : SUP_ROOT))
            lost = lost_travel(stances[level].position, (inertia->anchor ? anchor : root).position,
                               part.travel, unfelt.travel);
        carry_from(stances, level, twist_rotate(axes, unfelt), &whole_turn);
    }
    for (int level = 0; level < SUP_LEVELS; level++)
        stances[level].position = dv3_offset(stances[level].position, dv3_round(lost));
    felt.resets = felt.jumped && inertia->def->teleport == SUP_TELEPORT_RESET;
    felt.carry.turn = matrix_of_quat(whole_turn);
    felt.carry.turn.origin = stances[SUP_CENTER].position;
    sum_felt(stances, parts, duration, &felt);
    return felt;
}

static void take_matrices(sup_live_inertia *inertia) {
    sup_inertia_state *state = inertia->state;
    state->anchor = inertia->anchor ? stance_of(&inertia->anchor->matrix) : nowhere;
    state->root_origin = inertia->root->matrix.origin;
    matrix_store_axes(state->root_axes, &inertia->root->matrix);
}

static void take_stances(sup_live_inertia *inertia) {
    take_matrices(inertia);
    inertia->state->root = stance_of(&inertia->root->matrix);
    inertia->state->is_resting = false;
}

void sup_inertia_restart(sup_live_inertia *inertia) {
    sup_inertia_state *state = inertia->state, fresh = {.jumping = state->jumping};
    // Without them, a fast root would look like a jump in every step.
    for (int level = 0; state->is_resetting && level < SUP_LEVELS; level++) {
        fresh.rates[level] = state->rates[level];
        fresh.raw_rates[level] = state->raw_rates[level];
    }
    *state = fresh;
    take_stances(inertia);
}

void sup_inertia_rest(sup_live_inertia *inertia) {
    if (!inertia->state->is_resting)
        *inertia->state = (sup_inertia_state){.is_resting = true};
    take_matrices(inertia);
}

sup_felt sup_inertia_step(sup_live_inertia *inertia, const sup_center_motion *center, float step,
                          bool ends_update) {
    sup_inertia_state *state = inertia->state;
    sup_felt felt = split(inertia, state, center, step);
    state->jumping = ends_update ? 0 : inertia->jumping_update;
    state->is_resetting = felt.resets;
    take_stances(inertia);
    return felt;
}

sup_felt sup_inertia_peek(const sup_live_inertia *inertia, const sup_center_motion *center,
                          float lead) {
    sup_inertia_state state = *inertia->state;
    return split(inertia, &state, center, max_f(lead, 1e-6F));
}

static sup_stance stance_after(const sup_jump *jump, const sup_stance *stance) {
    return (sup_stance){jump_point(jump, stance->position),
                        quat_multiply(stance_of(&jump->turn).rotation, stance->rotation)};
}

static void turn_root_rates(sup_inertia_state *state, sup_quat turn) {
    state->rates[SUP_ROOT] = state->raw_rates[SUP_ROOT] =
        twist_rotate(turn, state->rates[SUP_ROOT]);
    state->smoothed = twist_rotate(turn, state->smoothed);
}

void sup_inertia_teleport(sup_live_inertia *inertia, const sup_jump *jump) {
    sup_inertia_state *state = inertia->state;
    sup_quat turn = stance_of(&jump->turn).rotation;
    bool anchor_went = inertia->anchor && inertia->anchor->teleported;
    sup_quat old_axes = state->anchor.rotation;
    if (anchor_went) {
        state->anchor = stance_after(jump, &state->anchor);
        state->rates[SUP_ANCHOR] = state->raw_rates[SUP_ANCHOR] =
            twist_rotate(turn, state->rates[SUP_ANCHOR]);
    }
    if (!inertia->root->teleported) {
        if (anchor_went) // the root goes on as it was, and its rates are on the anchor's axes
            turn_root_rates(state, quat_multiply(quat_conjugate(state->anchor.rotation), old_axes));
        return;
    }
    sup_matrix root = jump_matrix(jump, matrix_of_axes(state->root_axes, state->root_origin));
    state->root = stance_of(&root);
    state->root_origin = root.origin;
    matrix_store_axes(state->root_axes, &root);
    if (anchor_went)
        return;
    turn_root_rates(state, quat_multiply(quat_conjugate(old_axes), quat_multiply(turn, old_axes)));
}

void sup_inertia_shift_origin(sup_live_inertia *inertia, sup_dvec3 origin) {
    sup_inertia_state *state = inertia->state;
    if (inertia->anchor)
        dv3_shift(&state->anchor.position, origin);
    dv3_shift(&state->root.position, origin);
    dv3_shift(&state->root_origin, origin);
}

sup_sway sup_inertia_sway(const sup_inertia *def, const sup_felt *felt, sup_dvec3 origin,
                          float step) {
    float rate = inertia_depth_share(def, 0) / step;
    if (def->centrifugal == 0 && rate == 0)
        return (sup_sway){0};
    return (sup_sway){true,
                      dv3_relative(felt->center, origin),
                      def->centrifugal,
                      felt->spin,
                      felt->fling,
                      v3_scale(felt->local.travel, rate),
                      v3_scale(felt->local.turn, rate)};
}
