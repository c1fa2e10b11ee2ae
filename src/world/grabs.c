// The public calls on grabs. Each is one of the world's connectors, with a def of its own.
#include "core/error.h"
#include "core/float_mode.h"
#include "soft/frame.h"
#include "soft/grips.h"
#include "world/host.h"
#include "world/world.h"
#include <supple/grab.h>

#define ROW(field) SUP_ROW(sup_grab_def, field, FLOAT), SUP_PARAM_LIVE

// clang-format off
static const sup_param rows[] = {
    {ROW(frequency), "Hz", 0, 1e4F, {0}, NULL,
     "How fast the whole body would bob on it; 0 is rigid"},
    {ROW(damping_ratio), "", 0, 100, {1}, NULL, "Damps that; at 1 it returns without overshoot"},
    {ROW(max_force), "N", 0, 1e12F, {0}, NULL, "The hardest that it pulls; 0 is no limit"},
};
// clang-format on

const sup_def_table sup_grab_table = {"sup_grab_def",
                                      sizeof(sup_grab_def),
                                      SUP_SIZE_THROUGH(sup_grab_def, point),
                                      0,
                                      SUP_ROWS(rows),
                                      0};

typedef struct live_grab {
    sup_live_connector connector;
    sup_grab_def def;
    sup_grip grip;
} live_grab;

static live_grab *as_grab(sup_live_connector *connector) {
    return connector && connector->params.table == &sup_grab_table ? (live_grab *)connector : NULL;
}

void sup_grabs_begin_step(sup_world *world) {
    for (uint32_t i = 0, count = sup_registry_list(&world->connectors); i < count; i++) {
        live_grab *grab = as_grab(world->connectors.objects[i]);
        if (!grab)
            continue;
        grab->grip.frequency = grab->def.frequency;
        grab->grip.damping_ratio = grab->def.damping_ratio;
        grab->grip.max_force = grab->def.max_force;
        sup_grip_begin_step(&grab->grip);
    }
}

static sup_status find(sup_world *world, sup_grab handle, live_grab **grab, sup_error *error) {
    SUP_REQUIRE(world, error);
    *grab = as_grab(sup_registry_find(&world->connectors, handle.id));
    if (!*grab)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "the grab was destroyed, or never made");
    return SUP_OK;
}

static sup_status set_up(sup_world *world, const sup_grab_def *given, live_grab *grab,
                         sup_error *error) {
    sup_live_connector *connector = &grab->connector;
    sup_grab_def *def = &grab->def;
    sup_live_body *body;
    sup_spot spot;
    connector->def = sup_connector_def_default();
    connector->params = (sup_driven){.table = &sup_grab_table, .def = def};
    SUP_TRY(sup_def_adopt(&sup_grab_table, given, def, error));
    SUP_TRY(sup_world_find_body(world, def->body, &body, error));
    if (frame_is_hidden(body))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "the body is suspended or scaled to nothing");
    sup_surroundings surroundings = sup_world_surroundings(world);
    SUP_TRY(sup_shown_spot(body, &surroundings, def->vertex, &spot, error));
    sup_transform target = sup_transform_identity();
    target.position = def->point ? *def->point : spot.point;
    SUP_TRY(check_position("point", target.position, error));
    SUP_TRY(sup_pose_add_mount(&world->pose, (sup_node){0}, &target, &world->def.allocator,
                               &connector->mount, error));
    connector->ties.bodies[0] = body;
    grab->grip = (sup_grip){.ties = &connector->ties, .output = def->vertex};
    sup_grip_take(&grab->grip, &surroundings, &spot, target.position);
    body->connector_count++;
    return SUP_OK;
}

sup_status sup_grab_create(sup_world *world, const sup_grab_def *def, sup_grab *grab,
                           sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(grab, error);
    SUP_TRY(sup_registry_reserve(&world->connectors, &world->def.allocator, error));
    live_grab *made = SUP_NEW_OWNER(&world->def.allocator, live_grab);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(host_mode, set_up(world, def, made, error));
    if (status == SUP_OK)
        grab->id = sup_registry_add(&world->connectors, made);
    else
        sup_pool_free(&made->connector.pool);
    return status;
}

sup_status sup_grab_destroy(sup_world *world, sup_grab grab, sup_error *error) {
    live_grab *found;
    SUP_TRY(find(world, grab, &found, error));
    return sup_connector_destroy(world, (sup_connector){grab.id}, error);
}

sup_status sup_grab_set_target(sup_world *world, sup_grab grab, sup_dvec3 target,
                               sup_error *error) {
    live_grab *found;
    SUP_TRY(find(world, grab, &found, error));
    SUP_TRY(check_position("target", target, error));
    sup_transform transform = sup_transform_at(target.x, target.y, target.z);
    return sup_pose_move(found->connector.mount, &transform, error);
}

sup_status sup_grab_set(sup_world *world, sup_grab grab, const char *param, float value,
                        sup_error *error) {
    live_grab *found;
    SUP_TRY(find(world, grab, &found, error));
    return sup_driven_set(&found->connector.params, param, value, error);
}

sup_status sup_grab_get_stats(sup_world *world, sup_grab grab, sup_grab_stats *stats,
                              sup_error *error) {
    live_grab *found;
    SUP_TRY(find(world, grab, &found, error));
    SUP_TRY(sup_check_size(stats, "sup_grab_stats", SUP_SIZE_THROUGH(sup_grab_stats, force),
                           sizeof *stats, error));
    sup_write_sized(stats, &(sup_grab_stats){.holds = found->connector.ties.count > 0,
                                             .force = found->connector.force});
    return SUP_OK;
}
