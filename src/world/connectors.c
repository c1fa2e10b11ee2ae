// Connectors, and the public calls on them.
#include "core/error.h"
#include "core/float_mode.h"
#include "inertia/colliders.h"
#include "soft/frame.h"
#include "world/world.h"

#define ROW(field) SUP_ROW(sup_connector_def, field, FLOAT)
#define NEVER 1e9F

// clang-format off
static const sup_param rows[] = {
    {ROW(frequency), SUP_KEYABLE, "Hz", 0, 1e4F, {0}, NULL,
     "How fast the whole body would bob on it; 0 is rigid"},
    {ROW(damping_ratio), SUP_KEYABLE, "", 0, 100, {0.1F}, NULL,
     "Damps that; at 1 it returns without overshoot"},
    {ROW(break_force), SUP_KEYABLE, "N", 0, 1e12F, {0}, NULL,
     "It breaks when its ties pull harder than this over a step, together or against each other; 0 is never"},
    {ROW(release), SUP_PARAM_LIVE, "s", 0, NEVER, {NEVER}, NULL, "The time at which it lets go"},
    {SUP_ROW(sup_connector_def, collide_connected, BOOL), SUP_PARAM_LIVE, "", 0, 1, {0}, NULL,
     "The two bodies touch each other even while it holds"},
};
// clang-format on

const sup_def_table sup_connector_table = {"sup_connector_def",
                                           sizeof(sup_connector_def),
                                           SUP_SIZE_THROUGH(sup_connector_def, bindings),
                                           offsetof(sup_connector_def, to.transform),
                                           SUP_ROWS(rows),
                                           0};

void sup_connector_begin_step(sup_live_connector *connector, double time, float step) {
    sup_ties *ties = &connector->ties;
    sup_driven_update(&connector->params, time);
    if (time - step / 2 > connector->def.release)
        sup_ties_release(ties);
    ties->frequency = connector->def.frequency;
    ties->damping_ratio = connector->def.damping_ratio;
    ties->collide = connector->def.collide_connected;
    ties->impulse = (sup_dvec3){0, 0, 0};
    connector->force = v3(0, 0, 0);
    const sup_felt *felt = &ties->bodies[0]->carry.felt;
    if (connector->mount) {
        bool leaps = !sup_pose_follow_scale_jump(connector->mount, &ties->to);
        ties->from = leaps ? connector->mount->matrix : ties->to;
        ties->to = connector->mount->matrix;
        ties->has_jumped |= leaps || !sup_felt_matrix(felt, &ties->from, &ties->to) ||
                            connector->mount->scale_jumped;
    } else {
        ties->has_jumped |= felt->jumped || ties->bodies[1]->carry.felt.jumped;
    }
}

void sup_connector_end_step(sup_live_connector *connector, float step) {
    sup_ties *ties = &connector->ties;
    double to_force = 1 / ((double)step * ties->bodies[0]->plan.substep);
    sup_vec3 force = dv3_round(dv3_scale(ties->impulse, to_force));
    connector->force = connector->last_force = v3_is_finite(force) ? force : v3(0, 0, 0);
    if (connector->def.break_force > 0 &&
        sup_ties_strain(ties) * to_force > connector->def.break_force)
        sup_ties_release(ties);
}

static bool is_teleported(const sup_live_connector *connector, uint32_t side) {
    const sup_live_body *body = connector->ties.bodies[side];
    return body ? body->bearing.is_teleported : connector->mount && connector->mount->teleported;
}

// Lists all that is tied to `first` and has stayed behind. True if that hangs by nothing that has.
static bool gather_left_behind(sup_live_body *first) {
    bool is_pulled = false, is_held = false;
    first->bearing.rank = 0;
    for (sup_live_body *body = first, *last = first; body; body = body->bearing.after) {
        is_held = is_held || body_hangs(body);
        for (const sup_ties *ties = body->ties; ties; ties = ties_next(ties, body)) {
            const sup_live_connector *connector =
                (const void *)((const char *)ties - offsetof(sup_live_connector, ties));
            sup_live_body *other = ties_other(ties, body);
            if (ties->count == 0)
                continue;
            if (is_teleported(connector, ties->bodies[0] == body)) {
                is_pulled = true;
            } else if (!other) {
                is_held = true;
            } else if (other->bearing.rank == SUP_NONE) {
                other->bearing.rank = 0;
                last = last->bearing.after = other;
            }
        }
    }
    return is_pulled && !is_held;
}

void sup_connectors_teleport(sup_world *world, const sup_jump *jump) {
    uint32_t connectors = sup_registry_list(&world->connectors);
    uint32_t bodies = connectors ? sup_registry_list(&world->soft_bodies) : 0;
    for (uint32_t i = 0; i < bodies; i++) {
        sup_live_body *body = world->soft_bodies.objects[i];
        if (body->bearing.is_teleported || body->bearing.rank != SUP_NONE ||
            !gather_left_behind(body))
            continue;
        for (; body; body = body->bearing.after) {
            sup_matrix pose = frame_pose(body); // its own mount has not moved
            sup_frame_jump(body, jump);
            frame_set_pose(body, &pose);
            body->bearing.is_teleported = true;
        }
    }
    for (uint32_t i = 0; i < connectors; i++) {
        sup_live_connector *connector = world->connectors.objects[i];
        if (connector->mount && connector->mount->teleported)
            connector->ties.to = connector->mount->matrix;
        // A turn leaves any slack pointing the wrong way.
        connector->ties.has_jumped |=
            connector->ties.has_slack || is_teleported(connector, 0) != is_teleported(connector, 1);
    }
}

static sup_status find(sup_world *world, sup_connector handle, sup_live_connector **connector,
                       sup_error *error) {
    SUP_REQUIRE(world, error);
    *connector = sup_registry_find(&world->connectors, handle.id);
    if (!*connector)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE,
                        "the connector was destroyed, or never made");
    return SUP_OK;
}

static void release(sup_world *world, sup_live_connector *connector) {
    sup_ties_destroy(&connector->ties);
    for (int side = 0; side < 2 && connector->ties.bodies[side]; side++)
        connector->ties.bodies[side]->connector_count--;
    if (connector->mount)
        sup_pose_remove_node(&world->pose, connector->mount);
    sup_driven_free(&connector->params);
    sup_pool_free(&connector->pool);
}

static sup_status take_ends(sup_world *world, sup_live_connector *connector, sup_error *error) {
    const sup_connector_def *def = &connector->def;
    sup_ties *ties = &connector->ties;
    SUP_TRY(sup_world_find_body(world, def->body, &ties->bodies[0], error));
    ties->bodies[0]->connector_count++;
    if (def->to.body.id ? def->to.node.id != 0 : def->to.vertices != NULL)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "a connector leads either to a node, or to a body and its vertices");
    if (def->to.body.id) {
        sup_transform none = sup_transform_identity();
        if (!transforms_equal(&def->to.transform, &none))
            return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                            "a connector between bodies has no to.transform");
        SUP_TRY(sup_world_find_body(world, def->to.body, &ties->bodies[1], error));
        ties->bodies[1]->connector_count++;
        return SUP_OK;
    }
    sup_pose_node *mount;
    sup_world_refresh_pose(world);
    SUP_TRY(sup_pose_add_mount(&world->pose, def->to.node, &def->to.transform,
                               &connector->pool.allocator, &mount, error));
    connector->mount = mount;
    ties->to = mount->matrix;
    if (!sup_matrix_invert(&mount->matrix, &ties->from))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "the node that it leads to has a scale of 0");
    return SUP_OK;
}

static sup_status set_up(sup_world *world, const sup_connector_def *given,
                         sup_live_connector *connector, sup_error *error) {
    sup_connector_def *def = &connector->def;
    connector->params = (sup_driven){.table = &sup_connector_table, .def = def};
    SUP_TRY(sup_def_adopt(&sup_connector_table, given, def, error));
    SUP_TRY(take_ends(world, connector, error));
    SUP_TRY(sup_driven_bind_all(&connector->params, def->bindings, def->binding_count,
                                world_step_time(world), NULL, &connector->pool.allocator, error));
    SUP_TRY(sup_ties_make(&connector->ties, (const sup_map *[]){def->vertices, def->to.vertices},
                          (float)sup_world_phase(world), &connector->pool, error));
    connector->tie_room = connector->ties.count;
    return SUP_OK;
}

sup_status sup_connector_create(sup_world *world, const sup_connector_def *def,
                                sup_connector *connector, sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(connector, error);
    SUP_TRY(sup_registry_reserve(&world->connectors, &world->def.allocator, error));
    sup_live_connector *made = SUP_NEW_OWNER(&world->def.allocator, sup_live_connector);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(host_mode, set_up(world, def, made, error));
    if (status == SUP_OK)
        connector->id = sup_registry_add(&world->connectors, made);
    else
        release(world, made);
    return status;
}

sup_status sup_connector_destroy(sup_world *world, sup_connector connector, sup_error *error) {
    sup_live_connector *found;
    SUP_TRY(find(world, connector, &found, error));
    sup_registry_remove(&world->connectors, connector.id);
    release(world, found);
    return SUP_OK;
}

void sup_world_free_connectors(sup_world *world) {
    for (uint32_t i = 0, count = sup_registry_list(&world->connectors); i < count; i++)
        release(world, world->connectors.objects[i]);
    sup_pool_free(&world->connectors.pool);
}

sup_status sup_connector_set_transform(sup_world *world, sup_connector connector,
                                       const sup_transform *transform, sup_error *error) {
    sup_live_connector *found;
    SUP_TRY(find(world, connector, &found, error));
    if (!found->mount)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "a connector between bodies has no transform");
    return sup_pose_move(found->mount, transform, error);
}

sup_status sup_connector_set(sup_world *world, sup_connector connector, const char *param,
                             float value, sup_error *error) {
    sup_live_connector *found;
    SUP_TRY(find(world, connector, &found, error));
    return sup_driven_set(&found->params, param, value, error);
}

sup_status sup_connector_bind(sup_world *world, sup_connector connector, const sup_binding *binding,
                              sup_error *error) {
    sup_live_connector *found;
    SUP_TRY(find(world, connector, &found, error));
    return sup_driven_bind(&found->params, binding, world_step_time(world), NULL,
                           &world->def.allocator, error);
}

sup_status sup_connector_get_stats(sup_world *world, sup_connector connector,
                                   sup_connector_stats *stats, sup_error *error) {
    sup_live_connector *found;
    SUP_TRY(find(world, connector, &found, error));
    SUP_TRY(sup_check_size(stats, "sup_connector_stats",
                           SUP_SIZE_THROUGH(sup_connector_stats, force), sizeof *stats, error));
    sup_write_sized(stats,
                    &(sup_connector_stats){.ties = found->ties.count, .force = found->force});
    return SUP_OK;
}
