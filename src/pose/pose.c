#include "pose/pose.h"

#include "core/error.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "pose/clips.h"
#include "pose/path.h"
#include <string.h>

#define MAX_MORPHS 65536U
#define TURNING (1U << SUP_PROPERTY_ROTATION | 1U << SUP_PROPERTY_EULER)

const sup_def_table sup_node_table = {.name = "sup_node_def",
                                      .size = sizeof(sup_node_def),
                                      .first_size = SUP_SIZE_THROUGH(sup_node_def, morph_weights),
                                      .transform_offset = offsetof(sup_node_def, transform)};

sup_status sup_pose_find(const sup_pose *pose, sup_node handle, bool optional, sup_pose_node **node,
                         sup_error *error) {
    *node = sup_registry_find(&pose->nodes, handle.id);
    if (*node || (optional && handle.id == 0))
        return SUP_OK;
    return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "the node was destroyed, or never made");
}

static sup_transform with_unit_rotation(sup_transform transform) {
    transform.rotation = sup_quat_normalize(transform.rotation);
    return transform;
}

static void update_matrix(sup_pose_node *node) {
    sup_matrix local = sup_matrix_from_transform(&node->local);
    node->matrix = node->parent ? sup_matrix_multiply(&node->parent->matrix, &local) : local;
}

static sup_status check_weights(const float *weights, uint32_t count, sup_error *error) {
    for (uint32_t i = 0; i < count; i++)
        if (!isfinite(weights[i]))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "morph weight %u is not finite", i);
    return SUP_OK;
}

static sup_status check_morphs(const sup_node_def *def, sup_error *error) {
    if (def->morph_count > MAX_MORPHS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "morph_count is %u; the limit is %u",
                        def->morph_count, MAX_MORPHS);
    return def->morph_weights ? check_weights(def->morph_weights, def->morph_count, error) : SUP_OK;
}

sup_status sup_pose_add_node(sup_pose *pose, const sup_node_def *def,
                             const sup_allocator *allocator, sup_pose_node **node,
                             sup_error *error) {
    sup_pose_node made = {.pool = sup_pool_make(allocator),
                          .era = pose->era,
                          .pose = pose,
                          .morph_count = def->morph_count};
    SUP_TRY(sup_pose_find(pose, def->parent, true, &made.parent, error));
    SUP_TRY(check_morphs(def, error));
    SUP_TRY(sup_registry_reserve(&pose->nodes, allocator, error));
    *node = SUP_TAKE(&made.pool, sup_pose_node, 1);
    if (def->morph_count) {
        made.set_weights = SUP_TAKE(&made.pool, float, def->morph_count);
        made.weights = SUP_TAKE(&made.pool, float, def->morph_count);
    }
    if (made.pool.failed) {
        sup_pool_free(&made.pool);
        return SUP_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; def->morph_weights && i < def->morph_count; i++)
        made.set_weights[i] = made.weights[i] = def->morph_weights[i];
    made.set = made.goal = made.local = with_unit_rotation(def->transform);
    made.last_scale = made.local.scale;
    update_matrix(&made);
    made.id = sup_registry_add(&pose->nodes, *node);
    **node = made;
    sup_pose_link(*node);
    return SUP_OK;
}

void sup_pose_bear(sup_pose_node *node) {
    for (; node && !node->has_borne; node = node->parent) {
        node->last_scale = node->local.scale;
        node->has_borne = true;
    }
}

sup_status sup_pose_add_mount(sup_pose *pose, sup_node parent, const sup_transform *transform,
                              const sup_allocator *allocator, sup_pose_node **node,
                              sup_error *error) {
    sup_node_def def = {.parent = parent, .transform = *transform};
    SUP_TRY(sup_pose_add_node(pose, &def, allocator, node, error));
    sup_pose_hold(*node);
    sup_pose_bear(*node);
    return SUP_OK;
}

static void free_node(sup_pose_node *node) {
    sup_path_free(node);
    sup_pool_free(&node->pool);
}

void sup_pose_remove_node(sup_pose *pose, sup_pose_node *node) {
    sup_pose_unlink(node);
    sup_registry_remove(&pose->nodes, node->id);
    free_node(node);
}

void sup_pose_aim(sup_pose_node *node, const sup_transform *goal) {
    node->goal = *goal;
    node->moving = !transforms_equal(&node->set, &node->goal);
    if (node->moving)
        sup_pose_wake(node);
}

sup_status sup_pose_move(sup_pose_node *node, const sup_transform *goal, sup_error *error) {
    SUP_TRY(sup_transform_check(goal, error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_transform unit = with_unit_rotation(*goal);
    sup_pose_aim(node, &unit);
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_pose_morph(sup_pose_node *node, const float *weights, sup_error *error) {
    if (node->morph_count == 0)
        return SUP_OK;
    SUP_REQUIRE(weights, error);
    SUP_TRY(check_weights(weights, node->morph_count, error));
    memcpy(node->set_weights, weights, node->morph_count * sizeof *weights);
    sup_pose_wake(node);
    return SUP_OK;
}

sup_transform sup_pose_local_goal(const sup_pose_node *node) {
    sup_transform goal = node->goal;
    if (node->animated & 1U << SUP_PROPERTY_POSITION)
        goal.position = node->local.position;
    if (node->animated & TURNING)
        goal.rotation = node->local.rotation;
    if (node->animated & 1U << SUP_PROPERTY_SCALE)
        goal.scale = node->local.scale;
    return goal;
}

static sup_transform as_evaluated(const sup_pose_node *node) {
    return node->local;
}

static sup_transform with_last_scale(const sup_pose_node *node) {
    return (sup_transform){node->local.position, node->local.rotation, node->last_scale};
}

static sup_matrix matrix_if(const sup_pose_node *node,
                            sup_transform (*local_of)(const sup_pose_node *)) {
    sup_matrix matrix = sup_matrix_identity();
    for (; node; node = node->parent) {
        sup_transform local = local_of(node);
        sup_matrix outer = sup_matrix_from_transform(&local);
        matrix = sup_matrix_multiply(&outer, &matrix);
    }
    return matrix;
}

sup_matrix sup_pose_unresized(const sup_pose_node *node) {
    return matrix_if(node, with_last_scale);
}

sup_matrix sup_pose_destination(const sup_pose_node *node) {
    return sup_pose_is_under_way(node) ? matrix_if(node, sup_pose_local_goal) : node->matrix;
}

// A chain is taken to swing it as far from its goal as from where the host has it now.
static sup_transform goal_with_swing(const sup_pose_node *node) {
    sup_transform goal = sup_pose_local_goal(node);
    if (node->chain && !(node->animated & TURNING)) {
        sup_quat swing = quat_multiply(node->local.rotation, quat_conjugate(node->set.rotation));
        goal.rotation = quat_multiply(swing, goal.rotation);
    }
    return goal;
}

static sup_transform goal_at_present_scale(const sup_pose_node *node) {
    sup_transform goal = goal_with_swing(node);
    goal.scale = node->local.scale;
    return goal;
}

sup_matrix sup_pose_goal(const sup_pose_node *node) {
    return matrix_if(node, goal_at_present_scale);
}

static void place_now(sup_pose_node *node) {
    if (node->held)
        node->matrix = matrix_if(node, goal_with_swing);
    else
        update_matrix(node);
}

void sup_pose_hold(sup_pose_node *node) {
    node->set = node->local = node->goal;
    node->moving = false;
    node->held = sup_pose_is_under_way(node->parent);
    place_now(node);
}

void sup_pose_place_below(sup_pose_node *top) {
    for (sup_pose_node *node = top; node; node = sup_pose_next_below(node, top))
        if (!node->held)
            update_matrix(node);
}

// Undoes the axes alone.
static sup_matrix axes_undone(sup_matrix matrix) {
    sup_matrix inverse = sup_matrix_identity();
    matrix.origin = inverse.origin;
    sup_matrix_invert(&matrix, &inverse);
    return inverse;
}

sup_matrix sup_pose_scale_change(const sup_pose_node *node) {
    sup_matrix then = matrix_if(node, with_last_scale), now = matrix_if(node, as_evaluated);
    sup_matrix undo = axes_undone(then);
    now.origin = dv3_sub(now.origin, then.origin);
    return sup_matrix_multiply(&undo, &now);
}

bool sup_pose_follow_scale_jump(const sup_pose_node *node, sup_matrix *last) {
    if (!node->scale_jumped)
        return true;
    sup_matrix change = sup_pose_scale_change(node), resized = sup_matrix_multiply(last, &change);
    // Two mirrors look like half a turn to a node that was made after them.
    if (!have_same_scale(&resized, &node->matrix, 1e-3F) ||
        !(distance_of_axes(&resized, &node->matrix) < distance_of_axes(last, &node->matrix)))
        return false;
    *last = resized;
    return true;
}

// Scales count for far more than directions, which also differ by a step's turning.
static float unlikeness(const sup_matrix *a, const sup_matrix *b) {
    if ((sup_matrix_determinant(a) < 0) != (sup_matrix_determinant(b) < 0))
        return INFINITY;
    return 1000 * v3_distance(matrix_scales(a), matrix_scales(b)) + v3_distance(a->x, b->x) +
           v3_distance(a->y, b->y) + v3_distance(a->z, b->z);
}

bool sup_pose_resizing(const sup_pose_node *node, const sup_matrix *last, sup_jump *resize) {
    if (!node->scale_changed)
        return false;
    sup_matrix change = sup_pose_scale_change(node), resized = sup_matrix_multiply(last, &change);
    sup_matrix undo = axes_undone(*last);
    *resize = (sup_jump){last->origin, sup_matrix_multiply(&resized, &undo)};
    return unlikeness(&resized, &node->matrix) <= unlikeness(last, &node->matrix);
}

bool sup_pose_is_under_way(const sup_pose_node *node) {
    while (node && !node->moving)
        node = node->parent;
    return node != NULL;
}

// Its own scale, which may be 0, plays no part in a jump.
static sup_matrix unscaled_matrix(const sup_pose_node *node) {
    if (node->held)
        return node->matrix;
    sup_matrix own = sup_matrix_from_transform(
        &(sup_transform){node->local.position, node->local.rotation, {1, 1, 1}});
    return node->parent ? sup_matrix_multiply(&node->parent->matrix, &own) : own;
}

sup_jump sup_pose_teleport(sup_pose_node *node, const sup_transform *transform) {
    sup_matrix left = unscaled_matrix(node), undo = axes_undone(left);
    node->goal = with_unit_rotation(*transform);
    sup_transform shown = sup_pose_local_goal(node);
    node->set = (sup_transform){node->goal.position, node->goal.rotation, node->set.scale};
    node->local = (sup_transform){shown.position, shown.rotation, node->local.scale};
    node->moving = !transforms_equal(&node->set, &node->goal);
    sup_pose_wake(node);
    for (sup_pose_node *each = node; each; each = sup_pose_next_below(each, node)) {
        each->teleported = true;
        place_now(each);
    }
    sup_matrix reached = unscaled_matrix(node);
    sup_jump jump = {left.origin, sup_matrix_multiply(&reached, &undo)};
    if (sup_matrix_determinant(&jump.turn) < 1e-3F) // a parent is scaled to nothing
        jump.turn = sup_matrix_identity();
    jump.turn.origin = node->matrix.origin;
    return jump;
}

void sup_pose_shift_origin(sup_pose *pose, sup_dvec3 origin) {
    for (uint32_t i = 0, count = sup_registry_list(&pose->nodes); i < count; i++) {
        sup_pose_node *node = pose->nodes.objects[i];
        dv3_shift(&node->matrix.origin, origin);
        if (node->parent)
            continue;
        dv3_shift(&node->set.position, origin);
        dv3_shift(&node->goal.position, origin);
        dv3_shift(&node->local.position, origin);
        if (node->path)
            sup_path_shift_origin(node, origin);
    }
    sup_clips_shift_origin(pose, origin);
}

sup_transform sup_pose_host_transform(const sup_pose_node *node, double progress) {
    if (!node->moving || progress <= 0)
        return node->set;
    if (progress >= 1)
        return node->goal;
    sup_transform between = sup_transform_lerp(&node->set, &node->goal, progress);
    // A mirror happens at once: the way there would lead through a scale of 0.
    sup_vec3 from = node->set.scale, to = node->goal.scale;
    if (from.x * to.x < 0 || from.y * to.y < 0 || from.z * to.z < 0)
        between.scale = to;
    return between;
}

static bool scale_jumped(const sup_pose_node *node) {
    sup_vec3 last = node->last_scale;
    return (node->parent && node->parent->scale_jumped) ||
           v3_largest(v3_sub(node->local.scale, last)) > 0.1F * v3_largest(last);
}

static void take_from_host(sup_pose_node *node, double progress) {
    node->local = sup_pose_host_transform(node, progress);
    node->animated = 0;
    if (node->morph_count)
        memcpy(node->weights, node->set_weights, node->morph_count * sizeof *node->weights);
}

// After its parent.
// If the host gave a new scale after it was held, the update's last step must see that: to the next
// one it would look like motion.
static void take_late_scale(sup_pose_node *node) {
    sup_matrix held = node->matrix;
    update_matrix(node);
    if (have_same_scale(&held, &node->matrix, 1e-4F))
        node->matrix = held;
}

static void place(sup_pose_node *node, double time, bool ends_update) {
    if (node->path)
        sup_path_apply(node, time);
    node->swung = node->chain || (node->parent && node->parent->swung);
    node->scale_jumped = scale_jumped(node);
    node->scale_changed = (node->parent && node->parent->scale_changed) ||
                          !v3_equal(node->local.scale, node->last_scale);
    if (!node->held)
        update_matrix(node);
    else if (ends_update)
        take_late_scale(node);
}

void sup_pose_evaluate(sup_pose *pose, double time, double progress) {
    sup_clips_choose(pose, time);
    sup_pose_order(pose);
    SUP_EACH_AWAKE (node, pose)
        take_from_host(node, progress);
    sup_clips_apply(pose, time, progress);
    SUP_EACH_AWAKE (node, pose)
        place(node, time, progress >= 1);
    pose->stale = pose->new_are_stale = false;
    pose->era++;
}

void sup_pose_mark_stale(sup_pose_node *node) {
    *(node->era == node->pose->era ? &node->pose->new_are_stale : &node->pose->stale) = true;
}

// They are the last in the registry, and parents come first there.
void sup_pose_evaluate_new(sup_pose *pose, double time) {
    uint32_t end = sup_registry_list(&pose->nodes), first = end;
    void *const *nodes = pose->nodes.objects;
    while (first > 0 && ((const sup_pose_node *)nodes[first - 1])->era == pose->era)
        first--;
    sup_clips_choose_new(pose, time);
    for (uint32_t i = first; i < end; i++)
        if (((const sup_pose_node *)nodes[i])->awake)
            take_from_host(nodes[i], 0);
    sup_clips_apply(pose, time, 0);
    for (uint32_t i = first; i < end; i++)
        if (((const sup_pose_node *)nodes[i])->awake)
            place(nodes[i], time, false);
    pose->new_are_stale = false;
}

void sup_pose_end_step(sup_pose *pose) {
    SUP_EACH_AWAKE (node, pose) {
        node->last_scale = node->local.scale;
        node->still_steps++;
    }
}

void sup_pose_end_update(sup_pose *pose, double time, bool ends_on_step) {
    SUP_EACH_AWAKE (node, pose) {
        if (node->moving || node->held || node->animated)
            node->still_steps = 0;
        if (ends_on_step && node->held)
            update_matrix(node);
        node->set = node->goal;
        node->moving = node->held = node->scale_changed = node->scale_jumped = false;
    }
    if (!ends_on_step)
        sup_pose_evaluate(pose, time, 1);
}

void sup_pose_free(sup_pose *pose) {
    sup_clips_free(pose);
    for (uint32_t i = 0, count = sup_registry_list(&pose->nodes); i < count; i++)
        free_node(pose->nodes.objects[i]);
    sup_pool_free(&pose->nodes.pool);
}
