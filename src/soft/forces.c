#include "soft/forces.h"

#include "soft/pieces/pieces.h"
#include "soft/shape.h"
#include "soft/volume.h"
#include <string.h>

// W/kg at which a shear or bend spring that had to soften may stiffen again.
#define GRIP_POWER 0.05F

#define AIR_DENSITY 1.2F // kg/m^3

static void clear(const sup_live_body *body, sup_float4 *force) {
    memset(force, 0, body->asset->padded_count * sizeof *force);
}

static void add_angle_forces(const sup_live_body *body, sup_angle_kind kind, sup_float4 *force) {
    const sup_angle_set *set = &body->angles[kind];
    float interval = body->plan.substep * (float)body->plan.hold[kind];
    body->kernels->add_angle_forces(&(sup_angle_job){
        angle_form(body->asset, kind), &body->asset->angles[kind], set->targets,
        body->plan.angles_yield[kind] ? set->elastic_limits : NULL, set->springs, set->memory,
        body->velocity, interval, 2 * GRIP_POWER * interval, body->points, force});
}

// A force that is held for several substeps is taken where the vertices will be halfway through
// them. That makes it a leapfrog step of its own, with no lag.
static void gather_held_forces(sup_live_body *body, uint32_t substep, sup_forces *forces) {
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++) {
        uint32_t hold = body->plan.hold[kind];
        if (hold < 2)
            continue;
        sup_float4 *held = body->angles[kind].held_force;
        forces->arrays[forces->array_count++] = held;
        if (substep % hold != 0)
            continue;
        body->kernels->look_ahead(&body->step.motion, (float)(hold - 1) * body->plan.substep / 2,
                                  body->points);
        clear(body, held);
        add_angle_forces(body, kind, held);
    }
}

// False if there are none.
static bool gather_fresh_forces(sup_live_body *body, sup_forces *forces) {
    const sup_plan *plan = &body->plan;
    bool has_beams = body->demands.rotation > 0;
    if (!plan->has_shape && !volume_is_on(body) && plan->hold[SUP_SHEAR] != 1 &&
        plan->hold[SUP_BEND] != 1 && !has_beams)
        return false;
    forces->arrays[forces->array_count++] = body->force;
    body->kernels->look_ahead(&body->step.motion, 0, body->points);
    if (plan->has_shape)
        sup_shape_set_forces(body);
    else
        clear(body, body->force);
    if (volume_is_on(body))
        sup_volume_add_forces(body);
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++)
        if (plan->hold[kind] == 1)
            add_angle_forces(body, kind, body->force);
    if (has_beams)
        sup_links_add_forces(body, forces->duration);
    return true;
}

// The list has no room for a fourth array, so this may have to join the fresh forces.
static void gather_field_force(sup_live_body *body, bool has_fresh, sup_forces *forces) {
    if (!has_fresh)
        forces->arrays[forces->array_count++] = body->field_force;
    for (uint32_t v = 0; has_fresh && v < body->asset->vertex_count; v++)
        body->force[v] = with_w(v3_add(xyz(body->force[v]), xyz(body->field_force[v])), 0);
}

sup_air_job sup_air_job_for(const sup_live_body *body, uint32_t count, float width,
                            float duration) {
    float push = AIR_DENSITY / 2 * width * duration / body->unit_mass;
    return (sup_air_job){count, .drag = push * body->def.air.drag,
                         .lift = push * body->def.air.lift};
}

// The faces and the wind are taken once, halfway through the step; the velocities are fresh.
static void feel_air(sup_live_body *body, uint32_t substep, float duration) {
    const sup_soft_asset *asset = body->asset;
    const sup_surroundings *world = body->step.world;
    const sup_kernels *kernels = body->kernels;
    sup_air_job air = sup_air_job_for(body, asset->padded_count,
                                      asset->is_lines ? 2 * body_thickness(body) : 1, duration);
    air.line_velocity = asset->is_lines ? body->velocity : NULL;
    air.area = body->air_area;
    air.faces = body->air_faces;
    air.wind = body->wind;
    if (substep == 0) {
        sup_wind wind = sup_wind_about(world->wind, body->state->origin);
        kernels->look_ahead(&body->step.motion, world->step / 2, body->points);
        clear(body, air.faces);
        kernels->add_normals(&asset->open_triangles, body->points, air.faces);
        kernels->add_normals(&asset->closed_triangles, body->points, air.faces);
        for (uint32_t v = 0; asset->is_lines && v < asset->vertex_count; v++)
            air.faces[v] = with_w(line_direction(asset, body->points, v), 0);
        kernels->meet_air(&air, &wind, body->points);
        for (uint32_t v = 0; body->step.drift && v < asset->vertex_count; v++)
            air.wind[v] = with_w(v3_add(xyz(air.wind[v]), xyz(body->step.drift[v])), 0);
    }
    kernels->blow(&air, body->velocity);
}

void sup_forces_gather(sup_live_body *body, uint32_t substep, sup_forces *forces) {
    gather_held_forces(body, substep, forces);
    bool has_fresh = gather_fresh_forces(body, forces);
    if (body->step.in_field)
        gather_field_force(body, has_fresh, forces);
    if (body_feels_air(body) && body->pieces)
        sup_pieces_feel_air(body, forces->duration);
    else if (body_feels_air(body))
        feel_air(body, substep, forces->duration);
}
