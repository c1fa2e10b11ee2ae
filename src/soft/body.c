// Makes a body, starts it, and keeps what it derives up to date.
#include "soft/body.h"

#include "core/error.h"
#include "soft/carry.h"
#include "soft/fields.h"
#include "soft/frame.h"
#include "soft/maps.h"
#include "soft/params.h"
#include "soft/pieces/pieces.h"
#include "soft/pins.h"
#include "soft/rest.h"
#include "soft/shares.h"
#include "soft/skinned.h"
#include "soft/targets.h"
#include "soft/tear/tearing.h"
#include "soft/volume.h"
#include <string.h>

_Static_assert(sizeof(sup_sleep_state) == 64, "the state has padding");
_Static_assert(sizeof(sup_soft_state) == 256, "the state has padding");
_Static_assert(sizeof(sup_carry_state) == 384, "the state has padding");

static void take_state(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    size_t vertices = body->room.vertices, quads = asset->angles[SUP_SHEAR].count;
    size_t homes = body->skinned.skin ? vertices : 0;
    size_t marks = asset->is_clones ? 2 * vertices : vertices;
    body->state_size = sizeof(sup_soft_state) + sizeof(sup_carry_state) +
                       (4 * vertices + homes) * sizeof(sup_float4) +
                       body->room.rows * sizeof(sup_floats) +
                       (quads + asset->angles[SUP_BEND].count) * sizeof(sup_angle_memory) +
                       sup_pieces_state_size(body);
    body->sleep_size = sizeof(sup_sleep_state) + marks * sizeof(sup_float4);
    body->sleep = sup_pool_take(&body->pool, 1, body->sleep_size + body->state_size);
    if (!body->sleep)
        return;
    body->marks = (sup_float4 *)(body->sleep + 1);
    body->state = (sup_soft_state *)(body->marks + marks);
    body->carry.state = (sup_carry_state *)(body->state + 1);
    body->carry.inertia.state = &body->carry.state->inertia;
    body->position = (sup_float4 *)(body->carry.state + 1);
    body->velocity = body->position + vertices;
    body->move = body->velocity + vertices;
    body->dent = body->move + vertices;
    body->skinned.homes = body->dent + vertices;
    body->yielded = (sup_floats *)(body->skinned.homes + homes);
    body->angles[SUP_SHEAR].memory = (sup_angle_memory *)(body->yielded + body->room.rows);
    body->angles[SUP_BEND].memory = body->angles[SUP_SHEAR].memory + quads;
}

size_t sup_body_state_used(const sup_live_body *body) {
    uint32_t empty = body->pieces ? body->pieces->touches.room - body->state->touch_count : 0;
    return body->state_size - empty * sizeof(sup_touch_memory);
}

static void take_vertex_arrays(sup_live_body *body) {
    sup_pins *pins = &body->pins;
    sup_float4 **points[] = {&body->rest,
                             &body->target,
                             &body->shape.rest,
                             &body->expected,
                             &body->points,
                             &body->force,
                             &body->normals,
                             &body->air_faces,
                             &body->wind,
                             &body->field_force,
                             &pins->points,
                             &body->skinned.goals.from,
                             &body->skinned.goals.to,
                             &body->skinned.goals.normal,
                             &body->angles[SUP_SHEAR].held_force,
                             &body->angles[SUP_BEND].held_force};
    float **numbers[] = {&body->vertex_area,  &body->air_area,     &body->mass,
                         &body->shape.spring, &body->shape.damper, &body->shape.elastic_limit,
                         &body->load,         &pins->weight,       &pins->mass_share,
                         &pins->soft_rate,    &pins->depth,        &body->tie_counts};
    uint32_t **indices[] = {&body->paths.by_distance, &body->paths.parent, &body->paths.pin};
    uint32_t count = body->room.vertices;
    for (size_t i = 0; i < sizeof points / sizeof *points; i++)
        *points[i] = SUP_TAKE(&body->pool, sup_float4, count);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        *numbers[i] = SUP_TAKE(&body->pool, float, count);
    for (size_t i = 0; i < sizeof indices / sizeof *indices; i++)
        *indices[i] = SUP_TAKE(&body->pool, uint32_t, SUP_PATHS_EACH * count);
    pins->tether = SUP_TAKE(&body->pool, float, SUP_PATHS_EACH *count);
}

static void take_memory(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    sup_pool *pool = &body->pool;
    take_state(body);
    take_vertex_arrays(body);
    body->edge_area = SUP_TAKE(pool, float, body->room.edges);
    body->closed_parts = SUP_TAKE(pool, sup_closed_part, asset->info.closed_parts);
    body->spring_rows = SUP_TAKE(pool, sup_spring_row, body->room.rows);
    body->yield_rows = SUP_TAKE(pool, sup_yield_row, body->room.rows);
    body->damper_rows = SUP_TAKE(pool, sup_floats, body->room.rows);
    body->strand_scratch = sup_pool_take_scratch(
        pool, (size_t)asset->longest_bundle * vertex_shares(body), sizeof(sup_strand_scratch));
    body->group_normals = SUP_TAKE(pool, sup_vec3, body->room.groups);
    uint32_t drawn = max_u(body->room.outputs, asset->piece ? asset->piece->output_count : 0);
    body->drawn = SUP_TAKE(pool, sup_vec3, max_u(drawn, asset->vertex_count));
    body->shear_limits = SUP_TAKE(pool, sup_floats, asset->angles[SUP_SHEAR].count);
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++) {
        body->angles[kind].elastic_limits = SUP_TAKE(pool, sup_floats, asset->angles[kind].count);
        body->angles[kind].shapes = SUP_TAKE(pool, sup_angle_shape, asset->angles[kind].count);
        body->angles[kind].springs = SUP_TAKE(pool, sup_angle_springs, asset->angles[kind].count);
    }
}

static sup_status resolve_for_driver(const void *body, const sup_map *map, float *weights,
                                     sup_error *error) {
    return sup_map_resolve(body, map, weights, error);
}

sup_map_resolver sup_body_map_resolver(const sup_live_body *body) {
    return (sup_map_resolver){resolve_for_driver, body, body->room.vertices};
}

sup_status sup_body_build(sup_live_body *body, double time, sup_error *error) {
    sup_soft_body_def *def = &body->def;
    body->room = sup_tearing_room(body);
    take_memory(body);
    if (body->pool.failed || (body->room.tears > 0 && !sup_tearing_make(body)) ||
        (body->asset->is_clones && !sup_pieces_make(body)))
        return SUP_FAIL_MEMORY(error);
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        body->pins.mass_share[v] = 1;
    if (def->pin)
        SUP_TRY(sup_pins_set(body, def->pin, error));
    if (def->mass_map)
        SUP_TRY(sup_pins_set_masses(body, def->mass_map, error));
    sup_map_resolver maps = sup_body_map_resolver(body);
    return sup_driven_bind_all(&body->params, def->bindings, def->binding_count, time, &maps,
                               &body->pool.allocator, error);
}

sup_curve sup_body_painted(const sup_live_body *body, const float *field) {
    return sup_driven_curve(&body->params,
                            (size_t)((const char *)field - (const char *)&body->def));
}

#define CHANGED(field)                                                                             \
    sup_driven_changed(&body->params, offsetof(sup_soft_body_def, field), sizeof body->def.field)

static void notice_changes(sup_live_body *body) {
    sup_driven_forget(&body->params, offsetof(sup_soft_body_def, detail)); // see sup_lod_follow()
    if (body->params.changed == 0)
        return;
    body_make_stale(body, SUP_STALE_PLAN);
    if (CHANGED(stretch) || CHANGED(shear) || CHANGED(bend) || CHANGED(shape) || CHANGED(clones) ||
        CHANGED(air) || CHANGED(solver))
        body_make_stale(body, SUP_STALE_SPRINGS);
    if (CHANGED(volume))
        sup_volume_tune(body);
    body->targets_stale |= CHANGED(rest_length);
    if (CHANGED(density) || CHANGED(mass))
        body_make_stale(body, SUP_STALE_MASSES);
    body->params.changed = 0;
}

void sup_body_refresh(sup_live_body *body, const sup_surroundings *world) {
    float gravity = v3_length(world->gravity) * fabsf(body->def.gravity_scale) +
                    sup_fields_strongest(body, world);
    notice_changes(body);
    if (body->stale >= SUP_STALE_REST)
        sup_rest_measure(body);
    if (body->stale >= SUP_STALE_MASSES) {
        sup_rest_weigh(body);
        sup_volume_tune(body);
    }
    if (body->stale >= SUP_STALE_SPRINGS || body->targets_stale) {
        sup_targets_update(body);
        body_make_stale(body, SUP_STALE_PLAN);
    }
    if (body->stale >= SUP_STALE_PLAN || gravity != body->plan.gravity) {
        sup_plan_update(body, world->step, gravity, body->stale >= SUP_STALE_SPRINGS);
        body_wake(body);
    }
    body->stale = SUP_FRESH;
    body->targets_stale = false;
}

// The inertia decides for itself what it keeps.
static void clear_state(sup_live_body *body) {
    sup_inertia_state inertia = body->carry.state->inertia;
    memset(body->sleep, 0, body->sleep_size + body->state_size);
    body->carry.state->inertia = inertia;
    body->state->detail = body->def.detail;
    sup_carry_restart(body);
}

void sup_body_restart(sup_live_body *body, const sup_surroundings *world) {
    const sup_soft_asset *asset = body->asset;
    const sup_matrix *pose = &body->mount->matrix;
    sup_soft_state *state = body->state;
    if (state->torn > 0)
        sup_tearing_mend(body);
    clear_state(body);
    const sup_skin_shape *shape = skinned_now(body);
    sup_skinned_remember(body, shape);
    sup_vec3 middle = shape ? skinned_home(body, shape, 0) : body_center(body);
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++)
        for (uint32_t i = 0; i < SUP_LANES * asset->angles[kind].count; i++)
            body->angles[kind].memory[i / SUP_LANES].grip[i % SUP_LANES] = 1;
    frame_set_pose(body, pose);
    // Its state is that of the latest step, which was a little before the clock.
    sup_vec3 earlier = v3_scale(body->def.velocity, -world->phase * world->step);
    state->origin = dv3_offset(sup_matrix_point(pose, middle), earlier);
    state->fit = sup_frame_take_scale(body);
    sup_body_refresh(body, world);

    state->speed = v3_largest(body->def.velocity);
    for (uint32_t v = 0; v < asset->vertex_count; v++) {
        sup_vec3 velocity = body->move[v].w > 0 ? body->def.velocity : v3(0, 0, 0);
        sup_vec3 place = shape ? v3_sub(xyz(body->skinned.homes[v]), middle)
                               : v3_sub(asset->positions[v], asset->center);
        body->position[v] = with_w(matrix_direction(pose, place), 0);
        state->half_size = v3_max(state->half_size, v3_abs(xyz(body->position[v])));
        body->velocity[v] = with_w(velocity, 0);
        body->move[v] = with_w(v3_scale(velocity, world->step), body->move[v].w);
    }
    if (body->pieces)
        sup_pieces_restart(body);
}
