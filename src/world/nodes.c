// The public calls on nodes and clips.
#include "core/error.h"
#include "core/float_mode.h"
#include "inertia/colliders.h"
#include "particles/step.h"
#include "pose/clips.h"
#include "pose/path.h"
#include "world/body_inertia.h"
#include "world/chains.h"
#include "world/emitters.h"
#include "world/jiggles.h"
#include <string.h>

void sup_world_refresh_pose(sup_world *world) {
    sup_pose *pose = &world->pose;
    if (pose->stale || pose->new_are_stale) {
        uint64_t host_mode = sup_float_mode_enter();
        if (pose->stale) {
            sup_pose_evaluate(pose, sup_world_time(world), 0);
            sup_chains_turn_nodes(world);
        } else {
            sup_pose_evaluate_new(pose, sup_world_time(world));
        }
        sup_float_mode_leave(host_mode);
    }
    pose->era++;
}

// Between steps, it still owes the next one the way that it has come since the last.
static void teleport_collider(sup_world *world, sup_live_collider *collider, const sup_jump *jump) {
    sup_placement last = collider->after;
    sup_collider_settle(collider, &world->broad);
    if (sup_world_phase(world) > 0)
        collider->before = collider->after = sup_placement_jump(jump, collider->def.shape, last);
}

sup_status sup_world_teleport(sup_world *world, sup_pose_node *node, const sup_transform *transform,
                              sup_error *error) {
    SUP_TRY(sup_transform_check(transform, error));
    sup_world_refresh_pose(world);
    uint64_t host_mode = sup_float_mode_enter();
    for (sup_pose_node *each = node; world->has_waiting_emitters && each;
         each = sup_pose_next_below(each, node))
        if (each->emitter && emitter_has_burst_to_leave(each->emitter))
            sup_world_start_emitters(world);
    sup_jump jump = sup_pose_teleport(node, transform);
    sup_chains_teleport(world, &jump);
    for (uint32_t i = 0, count = sup_registry_list(&world->skins); i < count; i++)
        sup_live_skin_notice_teleport(world->skins.objects[i]);
    sup_bodies_teleport(world, &jump);
    sup_jiggles_teleport(world, &jump);
    sup_connectors_teleport(world, &jump);
    for (sup_pose_node *each = node; each; each = sup_pose_next_below(each, node)) {
        if (each->collider)
            teleport_collider(world, each->collider, &jump);
        if (each->emitter)
            sup_emitter_jump(each->emitter, &jump);
        each->teleported = false;
    }
    sup_float_mode_leave(host_mode);
    return SUP_OK;
}

static sup_status find(sup_world *world, sup_node handle, sup_pose_node **node, sup_error *error) {
    SUP_REQUIRE(world, error);
    return sup_pose_find(&world->pose, handle, false, node, error);
}

static sup_status find_posed(sup_world *world, sup_node handle, sup_pose_node **node,
                             sup_error *error) {
    SUP_TRY(find(world, handle, node, error));
    sup_world_refresh_pose(world);
    return SUP_OK;
}

sup_status sup_node_create(sup_world *world, const sup_node_def *def, sup_node *node,
                           sup_error *error) {
    sup_node_def whole;
    sup_pose_node *made;
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(node, error);
    SUP_TRY(sup_def_adopt(&sup_node_table, def, &whole, error));
    uint64_t host_mode = sup_float_mode_enter();
    SUP_TRY(leave_with(
        host_mode, sup_pose_add_node(&world->pose, &whole, &world->def.allocator, &made, error)));
    node->id = made->id;
    return SUP_OK;
}

sup_status sup_node_destroy(sup_world *world, sup_node node, sup_error *error) {
    sup_pose_node *found;
    SUP_TRY(find(world, node, &found, error));
    if (found->users > 0)
        return SUP_FAIL(error, SUP_ERROR_IN_USE,
                        "the node still has a child, a clip, a skin or an object on it");
    sup_pose_remove_node(&world->pose, found);
    return SUP_OK;
}

sup_status sup_node_set_transform(sup_world *world, sup_node node, const sup_transform *transform,
                                  sup_error *error) {
    sup_pose_node *found;
    SUP_TRY(find(world, node, &found, error));
    return sup_pose_move(found, transform, error);
}

sup_status sup_node_teleport(sup_world *world, sup_node node, const sup_transform *transform,
                             sup_error *error) {
    sup_pose_node *found;
    SUP_TRY(find(world, node, &found, error));
    return sup_world_teleport(world, found, transform, error);
}

sup_status sup_node_set_suspended(sup_world *world, sup_node node, bool suspended,
                                  sup_error *error) {
    sup_pose_node *found;
    SUP_TRY(find(world, node, &found, error));
    sup_pose_suspend(found, suspended);
    return SUP_OK;
}

sup_status sup_node_get_transform(sup_world *world, sup_node node, sup_transform *local,
                                  sup_error *error) {
    sup_pose_node *found;
    SUP_REQUIRE(local, error);
    SUP_TRY(find_posed(world, node, &found, error));
    *local = found->local;
    return SUP_OK;
}

sup_status sup_node_get_matrix(sup_world *world, sup_node node, sup_matrix *matrix,
                               sup_error *error) {
    sup_pose_node *found;
    SUP_REQUIRE(matrix, error);
    SUP_TRY(find_posed(world, node, &found, error));
    *matrix = found->matrix;
    return SUP_OK;
}

sup_status sup_node_get_morph_weights(sup_world *world, sup_node node, float *weights,
                                      sup_error *error) {
    sup_pose_node *found;
    SUP_TRY(find_posed(world, node, &found, error));
    if (found->morph_count == 0)
        return SUP_OK;
    SUP_REQUIRE(weights, error);
    memcpy(weights, found->weights, found->morph_count * sizeof *weights);
    return SUP_OK;
}

sup_status sup_node_set_morph_weights(sup_world *world, sup_node node, const float *weights,
                                      sup_error *error) {
    sup_pose_node *found;
    SUP_TRY(find(world, node, &found, error));
    return sup_pose_morph(found, weights, error);
}

sup_status sup_node_set_path(sup_world *world, sup_node node, const sup_path_def *def,
                             sup_error *error) {
    sup_pose_node *found;
    sup_path_def whole;
    SUP_TRY(find(world, node, &found, error));
    if (def)
        SUP_TRY(sup_def_adopt(&sup_path_table, def, &whole, error));
    uint64_t host_mode = sup_float_mode_enter();
    return leave_with(host_mode,
                      sup_path_set(found, def ? &whole : NULL, &world->def.allocator, error));
}

sup_status sup_node_get_path_length(sup_world *world, sup_node node, double *length,
                                    sup_error *error) {
    sup_pose_node *found;
    SUP_REQUIRE(length, error);
    SUP_TRY(find(world, node, &found, error));
    *length = sup_path_length(found);
    return SUP_OK;
}

sup_status sup_clip_create(sup_world *world, const sup_clip_def *def, sup_clip *clip,
                           sup_error *error) {
    sup_clip_def whole;
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(clip, error);
    SUP_TRY(sup_def_adopt(&sup_clip_table, def, &whole, error));
    uint64_t host_mode = sup_float_mode_enter();
    return leave_with(host_mode,
                      sup_clips_add(&world->pose, &whole, &world->def.allocator, clip, error));
}

sup_status sup_clip_destroy(sup_world *world, sup_clip clip, sup_error *error) {
    SUP_REQUIRE(world, error);
    return sup_clips_remove(&world->pose, clip, error);
}
