// Shifts the world's origin. Bodies keep their vertices in frames of their own, so only the places
// that are kept in doubles from one step to the next have to move.
#include "core/float_mode.h"
#include "pose/field.h"
#include "world/chains.h"
#include "world/emitters.h"
#include "world/host.h"
#include "world/jiggles.h"

// Such a skin's vertices are floats in the world, which would move once with its joints and again
// with the mount of what wears it.
static sup_status check_skins(sup_world *world, sup_error *error) {
    for (uint32_t i = 0, count = sup_registry_list(&world->skins); i < count; i++) {
        const sup_live_skin *skin = world->skins.objects[i];
        if (!skin->node && skin->joint_count > 0)
            return SUP_FAIL(error, SUP_ERROR_UNSUPPORTED,
                            "the origin cannot shift while a skin has joints and no node; give "
                            "it the node of its character");
    }
    return SUP_OK;
}

static void shift_body(sup_live_body *body, sup_dvec3 origin) {
    dv3_shift(&body->state->origin, origin);
    dv3_shift(&body->state->pose_origin, origin);
    sup_inertia_shift_origin(&body->carry.inertia, origin);
    sup_report *report = body->near.report;
    for (uint32_t i = 0; report && i < report->count; i++)
        dv3_shift(&report->each[i].position, origin);
}

static void shift_all(sup_world *world, sup_dvec3 origin) {
    world->wind = sup_wind_about(&world->wind, origin);
    sup_pose_shift_origin(&world->pose, origin);
    sup_broad_shift_origin(&world->broad, origin);
    sup_chains_shift_origin(world, origin);
    sup_jiggles_shift_origin(world, origin);
    sup_emitters_shift_origin(world, origin);
    for (uint32_t i = 0, count = sup_registry_list(&world->colliders); i < count; i++)
        sup_collider_shift_origin(world->colliders.objects[i], origin);
    for (uint32_t i = 0, count = sup_registry_list(&world->soft_bodies); i < count; i++)
        shift_body(world->soft_bodies.objects[i], origin);
    for (uint32_t i = 0, count = sup_registry_list(&world->connectors); i < count; i++) {
        sup_live_connector *connector = world->connectors.objects[i];
        dv3_shift(&connector->ties.to.origin, origin);
    }
    for (uint32_t i = 0, count = sup_registry_list(&world->force_fields); i < count; i++) {
        sup_live_field *field = world->force_fields.objects[i];
        dv3_shift(&field->center, origin);
    }
}

sup_status sup_world_shift_origin(sup_world *world, sup_dvec3 origin, sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_TRY(check_position("origin", origin, error));
    SUP_TRY(check_skins(world, error));
    uint64_t host_mode = sup_float_mode_enter();
    shift_all(world, origin);
    return leave_with(host_mode, SUP_OK);
}
