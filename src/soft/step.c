#include "soft/step.h"

#include "soft/anchors.h"
#include "soft/carry.h"
#include "soft/fields.h"
#include "soft/forces.h"
#include "soft/frame.h"
#include "soft/grips.h"
#include "soft/lod.h"
#include "soft/pieces/pieces.h"
#include "soft/pins.h"
#include "soft/rest_shapes.h"
#include "soft/shares.h"
#include "soft/skinned.h"
#include "soft/tear/tearing.h"

// A node that is scaled to nothing, as animations do to hide things, suspends its body.
static bool can_run(sup_live_body *body, const sup_surroundings *world) {
    if (frame_suspends(body)) {
        body->state->activity = SUP_SUSPENDED;
        return false;
    }
    bool wakes = body->state->activity == SUP_SUSPENDED;
    if (!wakes && !body->carry.felt.resets)
        return true;
    sup_body_restart(body, world);
    if (wakes && (body_hangs(body) || body->ties)) {
        body->state->activity = SUP_WAKING;
        sup_inertia_rest(&body->carry.inertia);
    }
    return false;
}

void sup_step_prepare(sup_live_body *body, const sup_surroundings *world) {
    sup_rest_shapes_follow(body, world->time);
    body->step.world = world;
    body->step.is_running = can_run(body, world);
    if (!body->step.is_running) {
        body->grips = NULL;
        return;
    }
    sup_frame_follow_scale(body);
    sup_lod_follow(body, world);
    sup_body_refresh(body, world);
}

void sup_step_bear(sup_live_body *body, float load_mass) {
    if (load_mass != body->load_mass)
        body_make_stale(body, SUP_STALE_SPRINGS);
    body->load_mass = load_mass;
    if (body->stale != SUP_FRESH)
        sup_body_refresh(body, body->step.world);
}

// Each vertex sets off as its place in the pose moves, once the unfelt motion is taken out.
static void move_with_pose(sup_live_body *body) {
    const sup_skin_shape *shape = skinned_at_step(body);
    sup_matrix last_pose = frame_pose(body);
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_vec3 home = skinned_home(body, shape, v);
        sup_vec3 last_home = shape ? xyz(body->skinned.homes[v]) : home;
        sup_vec3 travel = dv3_relative(sup_matrix_point(&body->mount->matrix, home),
                                       sup_matrix_point(&last_pose, last_home));
        sup_vec3 velocity = v3_add_scaled(body->def.velocity, travel, 1 / body->step.world->step);
        body->velocity[v] = with_w(velocity, 0);
        body->state->speed = max_f(body->state->speed, v3_largest(velocity));
    }
    body->state->activity = SUP_RUNNING;
}

// Pins travel to their new places at a steady speed.
static void aim_pins(sup_live_body *body) {
    sup_stepper *s = &body->step;
    const sup_matrix *pose = &body->mount->matrix;
    const sup_skin_shape *shape = skinned_at_step(body);
    float speed = body->state->speed, step = s->world->step;
    for (uint32_t i = 0; i < body->paths.pin_count; i++) {
        uint32_t v = body->paths.by_distance[i];
        sup_vec3 place = frame_place(body, pose, skinned_home(body, shape, v));
        body->velocity[v] = with_w(v3_scale(v3_sub(place, xyz(body->position[v])), 1 / step), 0);
        speed = max_f(speed, v3_largest(xyz(body->velocity[v])));
    }
    sup_matrix last_pose = frame_pose(body);
    s->is_limited = body_has_skin_limits(body);
    if (s->is_limited || (shape && body->pins.any_soft))
        sup_skinned_aim(body, &last_pose, shape, body->state->origin);
    if (shape) {
        sup_skinned_remember(body, shape);
    } else if (body->pins.any_soft) {
        s->goal_before = sup_frame_goal(body, &last_pose);
        s->goal_after = sup_frame_goal(body, pose);
    }
    s->speed = 2 * (speed + step * body->plan.gravity);
    float reach = v3_largest(body->state->half_size) / 4 + step * s->speed + body_thickness(body);
    sup_vec3 half = v3_add(body->state->half_size, v3(reach, reach, reach));
    s->low = v3_sub(body->state->center, half);
    s->high = v3_add(body->state->center, half);
}

static void begin_step_of(const sup_live_body *body, const void *job, sup_span span,
                          uint32_t share) {
    (void)job, (void)share;
    sup_motion motion = motion_of(body, span);
    body->kernels->begin_step(&motion);
}

static float drag_loss_in(const sup_live_body *body, float duration) {
    return (float)(1 - sup_exp(-body->def.drag * duration));
}

void sup_step_begin(sup_live_body *body, uint32_t substeps) {
    sup_stepper *s = &body->step;

    body->island.substeps = substeps > body->plan.own_substeps ? substeps : 0;
    if (substeps != body->plan.substeps)
        sup_plan_update(body, s->world->step, body->plan.gravity, false);
    float substep = body->plan.substep;
    s->motion = (sup_motion){body->asset->padded_count,
                             body->position,
                             body->move,
                             body->expected,
                             body->velocity,
                             substep};
    s->strands =
        (sup_strand_job){body->asset,       body->spring_rows,
                         body->damper_rows, body->plan.stretch_yields ? body->yield_rows : NULL,
                         body->yielded,     body->strand_scratch,
                         body->position,    body->move,
                         body->velocity,    substep};
    s->drag_loss = drag_loss_in(body, substep);
    sup_carry_add_drift(body);
    if (body->state->activity == SUP_WAKING)
        move_with_pose(body);
    aim_pins(body);
    sup_near_find(body);
    sup_share_vertices(body, begin_step_of, NULL);
    s->in_field = sup_fields_measure(body);
    sup_carry_add_forces(body);
    sup_share_strands(body, SUP_MEASURE_SPANS);
    if (body->pieces)
        sup_pieces_begin_step(body);
    frame_set_pose(body, &body->mount->matrix);
}

void sup_step_predict(sup_live_body *body, uint32_t substep) {
    const sup_plan *plan = &body->plan;
    // Velocities lie half a substep behind positions, so the very first kick is half a one.
    float duration = body->state->started ? plan->substep : plan->substep / 2;
    sup_forces forces = {.gravity = v3_scale(body->step.world->gravity, body->def.gravity_scale),
                         .duration = duration,
                         .drag_loss = body->state->started ? body->step.drag_loss
                                                           : drag_loss_in(body, duration)};
    body->state->started = true;
    if (plan->damping_hold && substep % plan->damping_hold == 0) {
        sup_share_velocities(body, NULL, NULL);
        sup_share_strands(body, SUP_DAMP_STRANDS);
    }
    sup_forces_apply(body, substep, &forces);
    float most = body->def.inertia.particle_speed_limit;
    if (!isinf(most))
        body->kernels->limit_speed(&body->step.motion, body->step.drift, most);
    sup_grips_limit(body, substep);
}

static sup_goal goal_at(const sup_live_body *body, uint32_t substeps_done) {
    const sup_stepper *s = &body->step;
    float t = (float)substeps_done / (float)body->plan.substeps;
    sup_goal goal = {.origin = v3_lerp(s->goal_before.origin, s->goal_after.origin, t)};
    for (int axis = 0; axis < 3; axis++)
        goal.axes[axis] = v3_lerp(s->goal_before.axes[axis], s->goal_after.axes[axis], t);
    return goal;
}

static sup_goal_span span_of(const sup_live_body *body, uint32_t substep) {
    float substeps = (float)body->plan.substeps;
    return (sup_goal_span){(float)substep / substeps, (float)(substep + 1) / substeps,
                           SUP_EASING_SPEED * body->plan.substep};
}

static void apply_tethers_of(const sup_live_body *body, const void *job, sup_span span,
                             uint32_t share) {
    (void)job, (void)share;
    sup_motion motion = motion_of(body, span);
    sup_pins_apply_tethers(body, &motion, span.begin);
}

static void follow_pins(const sup_live_body *body, uint32_t substep) {
    const sup_pins *pins = &body->pins;
    if (pins->any_soft && body->skinned.skin) {
        sup_goal_span span = span_of(body, substep);
        body->kernels->pull_to_goals(&body->step.motion, pins->soft_rate, &body->skinned.goals,
                                     &span);
    } else if (pins->any_soft) {
        sup_goal before = goal_at(body, substep), after = goal_at(body, substep + 1);
        body->kernels->pull_to_pins(&body->step.motion, body->rest, pins->soft_rate, &before,
                                    &after);
    }
    if (pins->any_tied)
        sup_ties_pull(&body->pieces->pins, substep, true);
    if (pins->anchors)
        sup_anchors_apply_tethers(body, substep);
    if (!pins->any_tether)
        return;
    for (uint32_t i = 0; i < body->paths.pin_count; i++) {
        uint32_t v = body->paths.by_distance[i];
        pins->points[i] = with_w(v3_add(xyz(body->position[v]), xyz(body->move[v])), 0);
    }
    sup_share_vertices(body, apply_tethers_of, NULL);
}

static void limit_shear_of(const sup_live_body *body, const void *job, sup_span span,
                           uint32_t share) {
    (void)job, (void)share;
    body->kernels->limit_shear(&body->asset->angles[SUP_SHEAR], span,
                               body->angles[SUP_SHEAR].targets, body->shear_limits,
                               &body->step.motion, body->points);
}

void sup_step_limit(const sup_live_body *body, uint32_t substep) {
    if (!body->step.is_limited)
        return;
    sup_goal_span span = span_of(body, substep);
    body->kernels->keep_near_goals(&body->step.motion, &body->skinned.goals, &span);
}

void sup_step_constrain(sup_live_body *body, uint32_t substep) {
    if (body->demands.mean_stiffness > 0)
        sup_share_strands(body, SUP_SOLVE_STRANDS);
    if (body->plan.limits_shear) {
        const sup_batches *quads = &body->asset->angles[SUP_SHEAR];
        sup_share_look_ahead(body, 0, NULL);
        sup_share_waves(body, &quads->waves, quads->count, limit_shear_of, NULL);
    }
    follow_pins(body, substep);
    sup_step_limit(body, substep);
}

void sup_step_end_substep(sup_live_body *body, uint32_t substep) {
    if (body->step.is_limited) {
        sup_goal_span span = span_of(body, substep);
        body->kernels->return_to_goals(&body->step.motion, &body->skinned.goals, &span);
    }
    body->step.owes_velocity = true;
    // Other bodies may ask for them before its own next pass.
    if (body->pieces || body->island.leader->island.next || substep + 1 == body->plan.substeps)
        sup_share_velocities(body, NULL, NULL);
    if (body->pieces)
        sup_pieces_end_substep(body);
}

static void finish_step_of(const sup_live_body *body, const void *job, sup_span span,
                           uint32_t share) {
    sup_motion motion = motion_of(body, span);
    (*(sup_extent *const *)job)[share] = body->kernels->finish_step(&motion);
}

static sup_extent take_moves(const sup_live_body *body) {
    sup_extent each[SUP_MOST_SHARES], *all = each;
    sup_share_vertices(body, finish_step_of, &all);
    for (uint32_t i = 1; i < vertex_shares(body); i++)
        *all = (sup_extent){v3_min(all->low, each[i].low), v3_max(all->high, each[i].high),
                            max_f(all->speed, each[i].speed), all->finite && each[i].finite};
    return *all;
}

// Returns false if a number is no longer finite.
static bool finish(sup_live_body *body) {
    sup_soft_state *state = body->state;
    // The padding stands on a real vertex, and so stays out of the bounds.
    for (uint32_t v = body->asset->vertex_count; v < body->asset->padded_count; v++)
        body->position[v] = with_w(v3_add(xyz(body->position[0]), xyz(body->move[0])), 0);
    sup_extent extent = take_moves(body);
    state->center = v3_lerp(extent.low, extent.high, 0.5F);
    state->half_size = v3_scale(v3_sub(extent.high, extent.low), 0.5F);
    state->speed = extent.speed;
    sup_carry_remove_drift(body);
    bool finite = (!body->pieces || sup_pieces_end_step(body)) && extent.finite;
    sup_frame_recenter(body);
    return finite;
}

void sup_step_end(sup_live_body *body) {
    body->grips = NULL;
    // A last resort for numbers that overflow a float: one bad step must not last for ever.
    if (!finish(body)) {
        body->overflows++;
        sup_body_restart(body, body->step.world);
    } else if (body->tearing && sup_tearing_run(body)) {
        sup_body_refresh(body, body->step.world);
    }
}
