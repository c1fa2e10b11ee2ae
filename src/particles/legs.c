#include "particles/legs.h"

#include "inertia/inertia.h"

#define FAR_FROM_ORIGIN 64 // m; floats are then 0.008 mm apart
#define FARTHEST_MOUNT 1e13F

sup_matrix sup_leg_mount(const sup_live_emitter *emitter) {
    const sup_matrix *matrix = &emitter->mount->matrix;
    bool is_sane = matrix_is_finite(matrix) && v3_largest(matrix_scales(matrix)) < 1e6F &&
                   v3_largest(dv3_round(matrix->origin)) < FARTHEST_MOUNT;
    return is_sane ? *matrix : (sup_matrix){.origin = emitter->state.matrix.origin};
}

static bool is_local(const sup_live_emitter *emitter) {
    return emitter->own.def.space == SUP_SPACE_LOCAL;
}

// A jump that repeats in a later update was the start of a fast flight.
static bool is_leap(const sup_live_emitter *emitter, const sup_particle_world *world,
                    sup_vec3 travel, float seconds) {
    const sup_emitter_state *state = &emitter->state;
    float limit = emitter->own.def.teleport_distance;
    limit *= state->clock <= emitter->goal + 1 ? 10 : 1; // it has no velocity to go by yet
    if (v3_length(travel) <= limit ||
        v3_distance(travel, v3_scale(state->leg.velocity, seconds)) <= limit)
        return false;
    return world->update == state->leap_update ||
           v3_distance(travel, v3_scale(state->leap, seconds / (float)world->step)) > limit;
}

static sup_leg leg_to(const sup_live_emitter *emitter, const sup_matrix *to, sup_dvec3 origin,
                      float seconds, bool leaps) {
    const sup_matrix *from = leaps || is_local(emitter) ? to : &emitter->state.matrix;
    sup_vec3 travel = leaps ? v3_scale(emitter->state.leg.velocity, seconds)
                            : dv3_relative(to->origin, emitter->state.matrix.origin);
    sup_leg leg = {.distance = v3_length(travel), .velocity = v3_scale(travel, 1 / seconds)};
    leg.heading =
        leg.distance > 1e-7F ? v3_scale(travel, 1 / leg.distance) : emitter->state.leg.heading;
    leg.places[1] = is_local(emitter) ? v3(0, 0, 0) : dv3_relative(to->origin, origin);
    leg.places[0] = is_local(emitter) ? v3(0, 0, 0) : v3_sub(leg.places[1], travel);
    matrix_store_axes(leg.axes[0], from);
    matrix_store_axes(leg.axes[1], to);
    leg.turns = distance_of_axes(from, to) > 0;
    return leg;
}

void sup_leg_restart(sup_live_emitter *emitter) {
    sup_emitter_state *state = &emitter->state;
    state->matrix = sup_leg_mount(emitter);
    state->origin = state->anchor = state->noise_zero = state->matrix.origin;
    state->leg = leg_to(emitter, &state->matrix, state->origin, 1, false);
    matrix_store_axes(state->carried, &state->matrix);
    emitter->scale = scale_of_emitter(&state->matrix);
}

bool sup_leg_turn(const sup_live_emitter *emitter, sup_matrix *turn) {
    sup_matrix now = sup_leg_mount(emitter),
               last = matrix_of_axes(emitter->state.carried, (sup_dvec3){0, 0, 0}), back;
    if (distance_of_axes(&now, &last) == 0 || matrix_hides(&now) ||
        !sup_matrix_invert(&last, &back))
        return false;
    *turn = sup_matrix_multiply(&now, &back);
    return matrix_is_finite(turn);
}

static void carry_particles(sup_live_emitter *emitter, const sup_matrix *to) {
    sup_emitter_state *state = &emitter->state;
    sup_matrix turn;
    if (sup_leg_turn(emitter, &turn))
        sup_swarm_turn(&emitter->swarm, state->count, &turn);
    if (!matrix_hides(to))
        matrix_store_axes(state->carried, to);
    state->origin = state->anchor = state->noise_zero = to->origin;
}

void sup_leg_keep_near(sup_live_emitter *emitter) {
    sup_emitter_state *state = &emitter->state;
    sup_vec3 away = dv3_relative(state->anchor, state->origin);
    if (v3_largest(away) < FAR_FROM_ORIGIN || is_local(emitter))
        return;
    sup_vec3 back = v3(-floorf(away.x + 0.5F), -floorf(away.y + 0.5F), -floorf(away.z + 0.5F));
    state->origin = dv3_offset(state->origin, v3_scale(back, -1));
    sup_swarm_shift(&emitter->swarm, state->count, back,
                    emitter->own.def.center == SUP_CENTER_BIRTH || emitter_is_spawned(emitter));
    for (int end = 0; end < 2; end++)
        state->leg.places[end] = v3_add(state->leg.places[end], back);
}

// The host's jump is interpolated over the steps of its update. It is taken whole in the first.
static sup_dvec3 landing_place(const sup_live_emitter *emitter, const sup_particle_world *world,
                               sup_dvec3 now) {
    sup_dvec3 goal = sup_pose_destination(emitter->mount).origin;
    sup_vec3 yet_to_go =
        v3_scale(emitter->state.leg.velocity, emitter->is_suspended ? 0 : world->lead);
    return v3_largest(dv3_round(goal)) < FARTHEST_MOUNT ? dv3_offset(goal, v3_scale(yet_to_go, -1))
                                                        : now;
}

void sup_leg_advance(sup_live_emitter *emitter, const sup_particle_world *world) {
    sup_emitter_state *state = &emitter->state;
    sup_matrix to = sup_leg_mount(emitter);
    sup_vec3 travel = dv3_relative(to.origin, state->matrix.origin);
    bool is_landing = state->leap_update == world->update && v3_largest(state->leap) > 0 &&
                      sup_pose_is_under_way(emitter->mount);
    bool leaps = !is_landing &&
                 (emitter->is_suspended || is_leap(emitter, world, travel, (float)world->step));
    if (leaps || is_landing)
        to.origin = landing_place(emitter, world, to.origin);
    if (is_local(emitter))
        carry_particles(emitter, &to);
    else if (!emitter_is_spawned(emitter))
        state->anchor = to.origin;
    sup_leg_keep_near(emitter);
    sup_matrix tuned_for = matrix_of_axes(state->leg.axes[1], to.origin);
    emitter->is_tuned &= distance_of_axes(&to, &tuned_for) == 0;
    if (emitter->is_suspended)
        state->leg.velocity = v3(0, 0, 0);
    state->leg = leg_to(emitter, &to, state->origin, (float)world->step, leaps);
    state->strand += leaps;
    if (!is_landing)
        state->leap = leaps ? travel : v3(0, 0, 0);
    state->leap_update = world->update;
    state->matrix = to;
    emitter->scale = scale_of_emitter(&to);
    emitter->is_stirred =
        state->leg.distance > 0 || state->leg.turns || leaps; // it has yet to stop
}

sup_leg sup_leg_to_clock(const sup_live_emitter *emitter, const sup_particle_world *world) {
    sup_matrix to = sup_leg_mount(emitter);
    sup_vec3 travel = dv3_relative(to.origin, emitter->state.matrix.origin);
    bool leaps = is_leap(emitter, world, travel, world->lead);
    sup_leg leg = leg_to(emitter, &to, emitter->state.origin, world->lead, leaps);
    leg.leaps = leaps;
    return leg;
}

sup_leg sup_leg_stay(sup_live_emitter *emitter) {
    sup_emitter_state *state = &emitter->state;
    if (state->count == 0) {
        state->anchor = state->matrix.origin;
        sup_leg_keep_near(emitter);
    }
    sup_leg leg = leg_to(emitter, &state->matrix, state->origin, 1, false);
    leg.velocity = state->leg.velocity;
    return leg;
}

void sup_leg_jump(sup_live_emitter *emitter, const sup_jump *jump) {
    sup_emitter_state *state = &emitter->state;
    state->matrix = jump_matrix(jump, state->matrix);
    state->leg.velocity = matrix_direction(&jump->turn, state->leg.velocity);
    state->leg.heading = matrix_direction(&jump->turn, state->leg.heading);
    state->strand++;
    emitter->is_stirred = true;
}
