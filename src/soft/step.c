// One fixed step of one body. docs/solver.md explains the order of the work.
#include "soft/body.h"
#include "soft/frame.h"
#include "soft/pins.h"
#include "soft/rest_shapes.h"
#include "soft/shape.h"
#include "soft/tear/tearing.h"
#include "soft/volume.h"
#include <string.h>

// W/kg at which a shear or bend spring that had to soften may stiffen again.
#define GRIP_POWER 0.05F

#define AIR_DENSITY 1.2F // kg/m^3

typedef struct stepper {
    sup_live_body *body;
    const sup_surroundings *world;
    const sup_kernels *kernels;
    sup_motion motion;
    sup_strand_job strands;
    sup_goal goal_before, goal_after; // for soft pins, at the ends of the step
    float speed;                      // that no vertex is likely to pass in this step
    float reach;                      // from the centre, likewise
} stepper;

// Pins travel to their new places at a steady speed.
static void aim_pins(stepper *s) {
    sup_live_body *body = s->body;
    const sup_matrix *pose = &body->mount->matrix;
    float speed = body->state->speed, step = s->world->step;
    for (uint32_t i = 0; i < body->paths.pin_count; i++) {
        uint32_t v = body->paths.by_distance[i];
        sup_vec3 place = frame_place(body, pose, body->asset->positions[v]);
        body->velocity[v] = with_w(v3_scale(v3_sub(place, xyz(body->position[v])), 1 / step), 0);
        speed = max_f(speed, v3_largest(xyz(body->velocity[v])));
    }
    if (body->pins.any_soft) {
        sup_matrix last_pose = frame_pose(body);
        s->goal_before = sup_frame_goal(body, &last_pose);
        s->goal_after = sup_frame_goal(body, pose);
    }
    frame_set_pose(body, pose);
    s->speed = 2 * (speed + step * body->plan.gravity);
    s->reach = 1.25F * body->state->radius + step * s->speed + body_thickness(body);
}

static void clear(const sup_live_body *body, sup_float4 *force) {
    memset(force, 0, body->asset->padded_count * sizeof *force);
}

static void add_angle_forces(const stepper *s, sup_angle_kind kind, sup_float4 *force) {
    const sup_live_body *body = s->body;
    const sup_angle_set *set = &body->angles[kind];
    float interval = body->plan.substep * (float)body->plan.hold[kind];
    s->kernels->add_angle_forces(&(sup_angle_job){
        angle_form(body->asset, kind), &body->asset->angles[kind], set->targets,
        body->plan.angles_yield[kind] ? set->elastic_limits : NULL, set->springs, set->memory,
        body->velocity, interval, 2 * GRIP_POWER * interval, body->points, force});
}

// A force that is held for several substeps is taken where the vertices will be halfway through
// them. That makes it a leapfrog step of its own, with no lag.
static void gather_held_forces(const stepper *s, uint32_t substep, sup_forces *forces) {
    sup_live_body *body = s->body;
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++) {
        uint32_t hold = body->plan.hold[kind];
        if (hold < 2)
            continue;
        sup_float4 *held = body->angles[kind].held_force;
        forces->arrays[forces->array_count++] = held;
        if (substep % hold != 0)
            continue;
        s->kernels->look_ahead(&s->motion, (float)(hold - 1) * s->motion.substep / 2, body->points);
        clear(body, held);
        add_angle_forces(s, kind, held);
    }
}

static void gather_fresh_forces(const stepper *s, sup_forces *forces) {
    sup_live_body *body = s->body;
    const sup_plan *plan = &body->plan;
    if (!plan->has_shape && !volume_is_on(body) && plan->hold[SUP_SHEAR] != 1 &&
        plan->hold[SUP_BEND] != 1)
        return;
    forces->arrays[forces->array_count++] = body->force;
    s->kernels->look_ahead(&s->motion, 0, body->points);
    if (plan->has_shape)
        sup_shape_set_forces(body);
    else
        clear(body, body->force);
    if (volume_is_on(body))
        sup_volume_add_forces(body);
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++)
        if (plan->hold[kind] == 1)
            add_angle_forces(s, kind, body->force);
}

// The faces and the wind are taken once, halfway through the step; the velocities are fresh.
static void feel_air(const stepper *s, uint32_t substep, float duration) {
    sup_live_body *body = s->body;
    bool is_lines = body->asset->is_lines;
    float width = is_lines ? 2 * body_thickness(body) : 1;
    float push = AIR_DENSITY / 2 * width * duration / body->unit_mass;
    sup_air_job air = {s->motion.count,
                       is_lines ? body->velocity : NULL,
                       body->air_area,
                       body->air_faces,
                       body->wind,
                       push * body->def.air.drag,
                       push * body->def.air.lift};
    if (substep == 0) {
        sup_wind wind = sup_wind_about(s->world->wind, body->state->origin);
        s->kernels->look_ahead(&s->motion, s->world->step / 2, body->points);
        clear(body, air.faces);
        s->kernels->add_normals(&body->asset->open_triangles, body->points, air.faces);
        s->kernels->add_normals(&body->asset->closed_triangles, body->points, air.faces);
        for (uint32_t v = 0; is_lines && v < body->asset->vertex_count; v++)
            air.faces[v] = with_w(body_direction(body, v), 0);
        s->kernels->meet_air(&air, &wind, body->points);
    }
    s->kernels->blow(&air, body->velocity);
}

static sup_goal goal_at(const stepper *s, uint32_t substeps_done) {
    float t = (float)substeps_done / (float)s->body->plan.substeps;
    sup_goal goal = {.origin = v3_lerp(s->goal_before.origin, s->goal_after.origin, t)};
    for (int axis = 0; axis < 3; axis++)
        goal.axes[axis] = v3_lerp(s->goal_before.axes[axis], s->goal_after.axes[axis], t);
    return goal;
}

static void follow_pins(const stepper *s, uint32_t substep) {
    const sup_live_body *body = s->body;
    const sup_pins *pins = &body->pins;
    if (pins->any_soft) {
        sup_goal before = goal_at(s, substep), after = goal_at(s, substep + 1);
        s->kernels->pull_to_pins(&s->motion, body->rest, pins->soft_rate, &before, &after);
    }
    if (!pins->any_tether)
        return;
    for (uint32_t i = 0; i < body->paths.pin_count; i++) {
        uint32_t v = body->paths.by_distance[i];
        pins->points[i] = with_w(v3_add(xyz(body->position[v]), xyz(body->move[v])), 0);
    }
    sup_pins_apply_tethers(body, &s->motion);
}

static void collide(const stepper *s, uint32_t substep) {
    const sup_live_body *body = s->body;
    const sup_soft_state *state = body->state;
    sup_particles particles = {s->motion.count, body->position, body->move, body->expected,
                               body->velocity};
    double substeps = body->plan.substeps;
    for (uint32_t c = 0; c < s->world->collider_count; c++) {
        const sup_live_collider *collider = s->world->colliders[c];
        if (!sup_collider_may_reach(collider, dv3_offset(state->origin, state->center), s->reach))
            continue;
        sup_contact contact = {.thickness = body_thickness(body),
                               .friction = sqrtf(body->def.friction * collider->def.friction),
                               .restitution =
                                   max_f(body->def.restitution, collider->def.restitution),
                               .substep = s->motion.substep,
                               .max_easing = SUP_EASING_SPEED * s->motion.substep};
        sup_contact_sweep(collider, state->origin, substep / substeps, (substep + 1) / substeps,
                          s->speed * s->motion.substep, &contact);
        body_resolve(body, &contact, &particles);
    }
}

static void run_substeps(const stepper *s) {
    sup_live_body *body = s->body;
    const sup_plan *plan = &body->plan;
    for (uint32_t substep = 0; substep < plan->substeps; substep++) {
        // Velocities lie half a substep behind positions, so the very first kick is half a one.
        float duration = body->state->started ? plan->substep : plan->substep / 2;
        sup_forces forces = {.gravity = v3_scale(s->world->gravity, body->def.gravity_scale),
                             .duration = duration,
                             .drag_loss = (float)(1 - sup_exp(-body->def.drag * duration))};
        body->state->started = true;
        if (plan->damping_hold && substep % plan->damping_hold == 0)
            sup_run_strands(s->kernels, SUP_DAMP_STRANDS, &s->strands);
        gather_held_forces(s, substep, &forces);
        gather_fresh_forces(s, &forces);
        if (body_feels_air(body))
            feel_air(s, substep, duration);
        s->kernels->predict(&s->motion, &forces);
        if (body->demands.mean_stiffness > 0)
            sup_run_strands(s->kernels, SUP_SOLVE_STRANDS, &s->strands);
        if (plan->limits_shear) {
            s->kernels->look_ahead(&s->motion, 0, body->points);
            s->kernels->limit_shear(&body->asset->angles[SUP_SHEAR],
                                    body->angles[SUP_SHEAR].targets, body->shear_limits, &s->motion,
                                    body->points);
        }
        follow_pins(s, substep);
        collide(s, substep);
        s->kernels->finish_substep(&s->motion);
    }
}

// Returns false if a number is no longer finite.
static bool finish(const stepper *s) {
    sup_live_body *body = s->body;
    sup_soft_state *state = body->state;
    // The padding stands on a real vertex, and so stays out of the bounds.
    for (uint32_t v = body->asset->vertex_count; v < s->motion.count; v++)
        body->position[v] = with_w(v3_add(xyz(body->position[0]), xyz(body->move[0])), 0);
    sup_extent extent = s->kernels->finish_step(&s->motion);
    state->center = v3_lerp(extent.low, extent.high, 0.5F);
    state->radius = v3_distance(extent.low, extent.high) / 2;
    state->speed = extent.speed;
    sup_frame_recenter(body);
    return extent.finite;
}

// A node that is scaled to nothing, as animations do to hide things, suspends its body.
static bool can_run(sup_live_body *body, const sup_surroundings *world) {
    bool suspended = sup_frame_check_scale(body, NULL) != SUP_OK;
    bool wakes = body->state->suspended && !suspended;
    body->state->suspended = suspended;
    if (wakes)
        sup_body_restart(body, world);
    return !suspended && !wakes;
}

void sup_body_step(sup_live_body *body, const sup_surroundings *world) {
    sup_driven_update(&body->params, world->time);
    sup_rest_shapes_follow(body, world->time);
    if (!can_run(body, world))
        return;
    sup_frame_follow_scale(body);
    sup_body_refresh(body, world);
    float substep = body->plan.substep;
    stepper s = {.body = body,
                 .world = world,
                 .kernels = body->kernels,
                 .motion = {body->asset->padded_count, body->position, body->move, body->expected,
                            body->velocity, substep},
                 .strands = {body->asset, body->spring_rows, body->damper_rows,
                             body->plan.stretch_yields ? body->yield_rows : NULL, body->yielded,
                             body->strand_scratch, body->position, body->move, body->velocity,
                             substep}};
    aim_pins(&s);
    s.kernels->begin_step(&s.motion);
    sup_run_strands(s.kernels, SUP_MEASURE_SPANS, &s.strands);
    run_substeps(&s);
    // A last resort for numbers that overflow a float: one bad step must not last for ever.
    if (!finish(&s)) {
        body->overflows++;
        sup_body_restart(body, world);
    } else if (body->tearing && sup_tearing_run(body)) {
        sup_body_refresh(body, world);
    }
}
