#include "soft/forces.h"

#include "soft/pieces/pieces.h"
#include "soft/shape.h"
#include "soft/shares.h"
#include "soft/volume.h"

// W/kg at which a shear or bend spring that had to soften may stiffen again.
#define GRIP_POWER 0.05F

#define AIR_DENSITY 1.2F // kg/m^3

static void add_angle_forces_of(const sup_live_body *body, const void *job, sup_span span,
                                uint32_t share) {
    (void)share;
    body->kernels->add_angle_forces(job, span);
}

static void add_angle_forces(const sup_live_body *body, sup_angle_kind kind, sup_float4 *force) {
    const sup_angle_set *set = &body->angles[kind];
    float interval = body->plan.substep * (float)body->plan.hold[kind];
    const sup_batches *batches = &body->asset->angles[kind];
    sup_share_waves(body, &batches->waves, batches->count, add_angle_forces_of,
                    &(sup_angle_job){angle_form(body->asset, kind), batches, set->targets,
                                     body->plan.angles_yield[kind] ? set->elastic_limits : NULL,
                                     set->springs, set->memory, body->velocity, interval,
                                     2 * GRIP_POWER * interval, body->points, force});
}

// A force that is held for several substeps is taken where the vertices will be halfway through
// them. That makes it a leapfrog step of its own, with no lag.
static void gather_held_forces(sup_live_body *body, uint32_t substep, sup_forces *forces) {
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++) {
        uint32_t hold = body->plan.hold[kind];
        if (hold < 2)
            continue;
        sup_float4 *held = body->angles[kind].held_force;
        add_force_array(forces, held, 1);
        uint32_t substeps = body->plan.substeps, turns = turns_for(substeps, hold),
                 late = substep * turns % substeps;
        if (late >= turns)
            continue;
        sup_share_look_ahead(
            body, (float)(turns_for(substeps - late, turns) - 1) * body->plan.substep / 2, held);
        add_angle_forces(body, kind, held);
    }
}

// False if there are none.
static bool gather_fresh_forces(sup_live_body *body, sup_forces *forces) {
    const sup_plan *plan = &body->plan;
    bool has_beams = body->demands.rotation > 0;
    bool has_others =
        plan->has_shape || plan->hold[SUP_SHEAR] == 1 || plan->hold[SUP_BEND] == 1 || has_beams;
    if (!has_others && !volume_is_on(body))
        return false;
    if (!has_others && !body->step.in_field && body->asset->info.parts == 1) { // a balloon
        sup_share_look_ahead(body, 0, NULL);
        add_force_array(forces, body->normals, sup_volume_push_alone(body));
        return true;
    }
    add_force_array(forces, body->force, 1);
    sup_share_look_ahead(body, 0, plan->has_shape ? NULL : body->force);
    if (plan->has_shape)
        sup_shape_set_forces(body);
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
        add_force_array(forces, body->field_force, 1);
    for (uint32_t v = 0; has_fresh && v < body->asset->vertex_count; v++)
        body->force[v] = with_w(v3_add(xyz(body->force[v]), xyz(body->field_force[v])), 0);
}

sup_air_job sup_air_job_for(const sup_live_body *body, uint32_t count, float width,
                            float duration) {
    float push = AIR_DENSITY / 2 * width * duration / body->unit_mass;
    return (sup_air_job){count, .drag = push * body->def.air.drag,
                         .lift = push * body->def.air.lift};
}

typedef struct kick {
    const sup_forces *forces;
    bool feels_air;
    sup_air_job air;
    const sup_wind *wind; // null unless the air is to be met anew
} kick;

static void feel_air(const sup_live_body *body, const kick *work, sup_span span) {
    sup_air_job air = work->air;
    air.count = span.end - span.begin;
    air.line_velocity = body->asset->is_lines ? body->velocity + span.begin : NULL;
    air.area = body->air_area + span.begin;
    air.faces = body->air_faces + span.begin;
    air.wind = body->wind + span.begin;
    if (work->wind) {
        body->kernels->meet_air(&air, work->wind, body->points + span.begin);
        for (uint32_t v = span.begin;
             body->step.drift && v < min_u(span.end, body->asset->vertex_count); v++)
            body->wind[v] = with_w(v3_add(xyz(body->wind[v]), xyz(body->step.drift[v])), 0);
    }
    body->kernels->blow(&air, body->velocity + span.begin);
}

static void predict_of(const sup_live_body *body, const void *job, sup_span span, uint32_t share) {
    (void)share;
    const kick *work = job;
    if (work->feels_air)
        feel_air(body, work, span);
    sup_motion motion = motion_of(body, span);
    sup_forces forces = *work->forces;
    for (uint32_t i = 0; i < forces.array_count; i++)
        forces.arrays[i] += span.begin;
    body->kernels->predict(&motion, &forces);
}

// The faces and the wind are taken once, halfway through the step; the velocities are fresh.
static sup_wind face_air(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    sup_share_look_ahead(body, body->step.world->step / 2, body->air_faces);
    sup_share_normals(body, body->points, body->air_faces);
    for (uint32_t v = 0; asset->is_lines && v < asset->vertex_count; v++)
        body->air_faces[v] = with_w(line_direction(asset, body->points, v), 0);
    return sup_wind_about(body->step.world->wind, body->state->origin);
}

void sup_forces_apply(sup_live_body *body, uint32_t substep, sup_forces *forces) {
    gather_held_forces(body, substep, forces);
    bool has_fresh = gather_fresh_forces(body, forces);
    if (body->step.in_field)
        gather_field_force(body, has_fresh, forces);
    if (body->pieces && body_feels_air(body))
        sup_pieces_feel_air(body, forces->duration);
    if (body->pieces)
        sup_pieces_predict(body, forces->drag_loss);
    kick work = {forces, .feels_air = !body->pieces && body_feels_air(body)};
    sup_wind wind;
    if (work.feels_air)
        work.air = sup_air_job_for(body, 0, body->asset->is_lines ? 2 * body_thickness(body) : 1,
                                   forces->duration);
    if (work.feels_air && substep == 0) {
        wind = face_air(body);
        work.wind = &wind;
    }
    if (work.feels_air) {
        sup_share_velocities(body, predict_of, &work);
        return;
    }
    forces->corrects = body->step.owes_velocity;
    body->step.owes_velocity = false;
    sup_share_vertices(body, predict_of, &work);
}
