// What happens to a particle as it enters a state.
#include "particles/birth.h"
#include "particles/events.h"
#include "particles/hop.h"
#include "particles/tuning.h"

typedef struct glance {
    float rotation, lived;
} glance;

static glance glance_at(const sup_live_emitter *emitter, uint32_t at) {
    sup_block_of block = last_block(&emitter->swarm, at, at + 1);
    sup_looks looks;
    sup_look_at(emitter, &block, (sup_look_job){.wants_rotations = true}, &looks);
    return (glance){looks.rotation[at - block.base], looks.lived[at - block.base]};
}

// A state that names a spread and no direction scatters about the way that the particle was going.
static sup_vec3 relaunched(const sup_live_emitter *emitter, const sup_behaviour *state,
                           sup_vec3 velocity, sup_dice *dice) {
    sup_vec3 launched =
        v3_combine(emitter->state.leg.axes[1], sup_launch_direction(&state->launch, dice));
    launched = v3_normalize_or(launched, state->launch.way);
    sup_vec3 way =
        state->redraws & SUP_REDRAWS_DIRECTION ? launched : v3_normalize_or(velocity, launched);
    if (!(state->redraws & SUP_REDRAWS_DIRECTION) && state->redraws & SUP_REDRAWS_SPREAD) {
        sup_launch scatter = sup_launch_about(&state->def, way);
        scatter.axis = state->flight.axis;
        way = sup_launch_direction(&scatter, dice);
    }
    return v3_scale(way, state->redraws & SUP_REDRAWS_SPEED
                             ? roll_between(dice, state->def.speed) * emitter->scale
                             : v3_length(velocity));
}

// It goes on from its present bearing and height.
static void join_orbit(const sup_live_emitter *emitter, const sup_flight *flight, uint32_t at) {
    const sup_swarm *swarm = &emitter->swarm;
    bool has_home = flight->feels & SUP_FEELS_HOME;
    sup_vec3 center = has_home ? swarm_vec3(swarm, SUP_HOME, at) : emitter->state.leg.places[1];
    sup_vec3 out = v3_sub(swarm_vec3(swarm, SUP_PLACE, at), center),
             height = v3_scale(flight->axis, v3_dot(out, flight->axis));
    float rate = draw_value(draw_of(flight->def->orbit.speed, 1.0F / 360),
                            SUP_UINT(swarm, SUP_SEED, at), SUP_DRAW_ORBIT_SPEED);
    SUP_FLOAT(swarm, SUP_HEADING, at) =
        sup_heading_of(flight, out) - rate * SUP_FLOAT(swarm, SUP_AGE, at);
    swarm_put_vec3(swarm, SUP_HOME, at, has_home ? v3_add(center, height) : height);
}

void sup_enter_state(sup_live_emitter *emitter, uint32_t at, uint32_t state,
                     const sup_occasion *when) {
    const sup_swarm *swarm = &emitter->swarm;
    const sup_behaviour *next = behaviour_of(emitter, state);
    sup_dice dice = {occasion_seed(emitter, at, SUP_MAX_PARTICLE_EVENTS + state, when->age)};
    float age = SUP_FLOAT(swarm, SUP_AGE, at), last_life = SUP_FLOAT(swarm, SUP_LIFE, at);
    SUP_FLOAT(swarm, SUP_AGE, at) = when->age;
    glance before = glance_at(emitter, at);
    SUP_UINT(swarm, SUP_MARKS, at) =
        (SUP_UINT(swarm, SUP_MARKS, at) & ~(uint32_t)SUP_STATE_MARKS) | state;
    SUP_FLOAT(swarm, SUP_ENTERED, at) = when->age;
    SUP_FLOAT(swarm, SUP_LIVED, at) = min_f(before.lived, 0.999F);
    if (next->redraws & SUP_REDRAWS_LIFE)
        SUP_FLOAT(swarm, SUP_LIFE, at) = when->age + max_f(roll_between(&dice, next->def.life), 0);
    float drawn = draw_value(draw_of(next->def.rotation, 1), SUP_UINT(swarm, SUP_SEED, at),
                             SUP_DRAW_ROTATION);
    SUP_FLOAT(swarm, SUP_TURNED, at) +=
        (next->redraws & SUP_REDRAWS_ROTATION ? drawn : before.rotation) -
        glance_at(emitter, at).rotation;
    SUP_FLOAT(swarm, SUP_AGE, at) = age;
    if (next->redraws & (SUP_REDRAWS_SPEED | SUP_REDRAWS_DIRECTION | SUP_REDRAWS_SPREAD)) {
        sup_vec3 velocity = relaunched(emitter, next, swarm_vec3(swarm, SUP_VELOCITY, at), &dice);
        bool may_hit =
            when->is_touch || next->def.collide.enabled; // so it waits for the next sweep
        swarm_put_vec3(swarm, SUP_VELOCITY, at, velocity);
        swarm_put_vec3(swarm, SUP_PLACE, at,
                       v3_add_scaled(when->place, velocity, may_hit ? 0 : age - when->age));
    } else if (!next->def.collide.enabled && age > last_life) { // it stopped at the end of that
        float stopped = max_f(min_f(age, SUP_FLOAT(swarm, SUP_LIFE, at)) - last_life, 0);
        swarm_put_vec3(swarm, SUP_PLACE, at,
                       v3_add_scaled(swarm_vec3(swarm, SUP_PLACE, at),
                                     swarm_vec3(swarm, SUP_VELOCITY, at), stopped));
    }
    if (next->def.orbit.enabled)
        join_orbit(emitter, &next->flight, at);
}
