// The public calls on many nodes at once. Each checks all that it is given before it changes any.
#include "core/error.h"
#include "core/float_mode.h"
#include "core/strided.h"
#include "inertia/inertia.h"
#include "world/world.h"
#include <supple/node_arrays.h>

#define SAME_SCALE 1e-5F // taking a matrix apart rounds a scale by less than this

typedef struct node_list {
    const sup_pose *pose;
    const sup_node *handles;
    uint32_t count;
} node_list;

// Null for a zeroed handle.
static sup_pose_node *node_at(const node_list *list, uint32_t index) {
    return sup_registry_find(&list->pose->nodes, list->handles[index].id);
}

static sup_status take_list(sup_world *world, const sup_node *nodes, uint32_t count,
                            node_list *list, sup_error *error) {
    SUP_REQUIRE(world, error);
    if (count > 0)
        SUP_REQUIRE(nodes, error);
    *list = (node_list){&world->pose, nodes, count};
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i].id && !node_at(list, i))
            return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "node %u was destroyed, or never made",
                            i);
    return SUP_OK;
}

static sup_status check_transform(const sup_transform *transform, uint32_t index,
                                  sup_error *error) {
    sup_error cause;
    if (sup_transform_check(transform, &cause) == SUP_OK)
        return SUP_OK;
    return SUP_FAIL(error, cause.status, "node %u: %s", index, cause.message);
}

typedef struct transform_arrays {
    sup_array positions, rotations, scales;
} transform_arrays;

static sup_transform transform_at(const transform_arrays *arrays, uint32_t index,
                                  sup_transform transform) {
    if (arrays->positions.data)
        transform.position = dv3_offset((sup_dvec3){0}, array_vec3(arrays->positions, index));
    if (arrays->rotations.data)
        array_get(arrays->rotations, index, &transform.rotation, sizeof(sup_quat));
    if (arrays->scales.data)
        transform.scale = array_vec3(arrays->scales, index);
    return transform;
}

sup_status sup_nodes_set_transforms(sup_world *world, const sup_node *nodes, uint32_t count,
                                    sup_array positions, sup_array rotations, sup_array scales,
                                    sup_error *error) {
    node_list list;
    SUP_TRY(take_list(world, nodes, count, &list, error));
    transform_arrays arrays = {positions, rotations, scales};
    sup_transform identity = sup_transform_identity();
    uint64_t host_mode = sup_float_mode_enter();
    for (uint32_t i = 0; i < count; i++) {
        sup_transform given = nodes[i].id ? transform_at(&arrays, i, identity) : identity;
        sup_status status = check_transform(&given, i, error);
        if (status != SUP_OK)
            return leave_with(host_mode, status);
    }
    for (uint32_t i = 0; i < count; i++) {
        sup_pose_node *node = node_at(&list, i);
        if (!node)
            continue;
        sup_transform goal = transform_at(&arrays, i, node->goal);
        if (rotations.data)
            goal.rotation = sup_quat_normalize(goal.rotation);
        sup_pose_aim(node, &goal);
    }
    return leave_with(host_mode, SUP_OK);
}

sup_status sup_nodes_read_transforms(sup_world *world, const sup_node *nodes, uint32_t count,
                                     sup_buffer positions, sup_buffer rotations, sup_buffer scales,
                                     sup_error *error) {
    node_list list;
    SUP_TRY(take_list(world, nodes, count, &list, error));
    sup_world_refresh_pose(world);
    uint64_t host_mode = sup_float_mode_enter();
    for (uint32_t i = 0; i < count; i++) {
        const sup_pose_node *node = node_at(&list, i);
        if (node && positions.data)
            buffer_put_vec3(positions, i, dv3_round(node->local.position));
        if (node && rotations.data)
            buffer_put(rotations, i, &node->local.rotation, sizeof(sup_quat));
        if (node && scales.data)
            buffer_put_vec3(scales, i, node->local.scale);
    }
    return leave_with(host_mode, SUP_OK);
}

static sup_matrix matrix_at(sup_array matrices, uint32_t index) {
    float m[16];
    array_get(matrices, index, m, sizeof m);
    return (sup_matrix){v3_load(m), v3_load(m + 4), v3_load(m + 8), {m[12], m[13], m[14]}};
}

// The nearest of `node` and those above it that is listed or is `space`; null if there is none.
static const sup_pose_node *next_known(const sup_pose_node *node, const sup_pose_node *space) {
    while (node && node != space && !node->listed)
        node = node->parent;
    return node;
}

static sup_status check_matrices(const node_list *list, const sup_pose_node *space,
                                 sup_array matrices, sup_error *error) {
    for (uint32_t i = 0; i < list->count; i++) {
        const sup_pose_node *node = node_at(list, i);
        if (!node)
            continue;
        if (space && !next_known(node->parent, space))
            return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "node %u is not below `space`", i);
        sup_matrix matrix = matrix_at(matrices, i);
        sup_transform extent = {matrix.origin, {0, 0, 0, 1}, matrix_scales(&matrix)};
        SUP_TRY(check_transform(&extent, i, error));
    }
    return SUP_OK;
}

// Where the node's parent is going, in `space`.
static sup_matrix parent_goal(const sup_pose_node *node, const sup_pose_node *space,
                              sup_array matrices) {
    const sup_pose_node *known = next_known(node->parent, space);
    sup_matrix below = sup_matrix_identity();
    for (node = node->parent; node != known; node = node->parent) {
        sup_transform local = sup_pose_local_goal(node);
        sup_matrix outer = sup_matrix_from_transform(&local);
        below = sup_matrix_multiply(&outer, &below);
    }
    if (known == space)
        return below;
    sup_matrix given = matrix_at(matrices, known->listed - 1);
    return sup_matrix_multiply(&given, &below);
}

// Undoes a matrix's axes, and takes its origin off apart from them, in doubles.
static bool make_undoing(sup_matrix matrix, sup_jump *undo) {
    undo->from = matrix.origin;
    matrix.origin = (sup_dvec3){0, 0, 0};
    return sup_matrix_invert(&matrix, &undo->turn);
}

static void aim_at_matrix(sup_pose_node *node, const sup_pose_node *space, sup_array matrices) {
    sup_jump undo;
    if (!make_undoing(parent_goal(node, space, matrices), &undo))
        return;
    sup_matrix local = jump_matrix(&undo, matrix_at(matrices, node->listed - 1));
    sup_transform goal = sup_transform_from_matrix(&local);
    if (v3_largest(v3_sub(goal.scale, node->goal.scale)) <= SAME_SCALE * v3_largest(goal.scale))
        goal.scale = node->goal.scale;
    sup_pose_move(node, &goal, NULL); // which refuses only what a nearly flat parent blows up
}

static void mark_listed(const node_list *list, bool is_listed) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->handles[i].id)
            node_at(list, i)->listed = is_listed ? i + 1 : 0;
}

sup_status sup_nodes_set_matrices(sup_world *world, const sup_node *nodes, uint32_t count,
                                  sup_node space, sup_array matrices, sup_error *error) {
    node_list list;
    sup_pose_node *top;
    SUP_TRY(take_list(world, nodes, count, &list, error));
    SUP_TRY(sup_pose_find(&world->pose, space, true, &top, error));
    if (count > 0)
        SUP_REQUIRE(matrices.data, error);
    sup_world_refresh_pose(world);
    uint64_t host_mode = sup_float_mode_enter();
    mark_listed(&list, true);
    sup_status status = check_matrices(&list, top, matrices, error);
    for (uint32_t i = 0; status == SUP_OK && i < count; i++)
        if (nodes[i].id)
            aim_at_matrix(node_at(&list, i), top, matrices);
    mark_listed(&list, false);
    return leave_with(host_mode, status);
}

sup_status sup_nodes_read_matrices(sup_world *world, const sup_node *nodes, uint32_t count,
                                   sup_node space, sup_buffer matrices, sup_error *error) {
    node_list list;
    sup_pose_node *top;
    SUP_TRY(take_list(world, nodes, count, &list, error));
    SUP_TRY(sup_pose_find(&world->pose, space, true, &top, error));
    sup_world_refresh_pose(world);
    uint64_t host_mode = sup_float_mode_enter();
    sup_jump undo;
    if (!make_undoing(top ? top->matrix : sup_matrix_identity(), &undo))
        return leave_with(host_mode,
                          SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "`space` is scaled to nothing"));
    for (uint32_t i = 0; matrices.data && i < count; i++) {
        if (!nodes[i].id)
            continue;
        sup_matrix m = jump_matrix(&undo, node_at(&list, i)->matrix);
        sup_vec3 at = dv3_round(m.origin);
        float floats[4][4] = {{m.x.x, m.x.y, m.x.z, 0},
                              {m.y.x, m.y.y, m.y.z, 0},
                              {m.z.x, m.z.y, m.z.z, 0},
                              {at.x, at.y, at.z, 1}};
        buffer_put(matrices, i, floats, sizeof floats);
    }
    return leave_with(host_mode, SUP_OK);
}
