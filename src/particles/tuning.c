#include "particles/tuning.h"

#include "particles/build.h"
#include "particles/params.h"
#include "particles/source.h"

sup_launch sup_launch_about(const sup_emitter_def *def, sup_vec3 way) {
    sup_vec3 axis = v3_normalize_or(def->axis, v3(0, 0, 1));
    if (def->planar && def->spread > 0 && v3_length(v3_cross(way, axis)) < 1e-6F)
        way = v3_across(axis); // a fan about its own direction would be a line
    sup_vec3 side = v3_across(way);
    return (sup_launch){way,
                        {side, v3_cross(way, side)},
                        axis,
                        def->planar ? 0 : 1 - bearing_of(def->spread / 720).cosine,
                        def->planar ? def->spread / 360 : 0};
}

// Plane waves that each flow across their own direction, so that their sum is the curl of a noise
// and neither gathers nor thins (Kraichnan, 1970). Their directions lie on a golden spiral. Each is
// 0.85 times as long as the last, and weaker by the cube root of that (Kolmogorov).
static void make_eddies(sup_flight *flight, uint32_t key) {
    const sup_emitter_def *def = flight->def;
    sup_dice dice = {key};
    sup_vec3 axes[3] = {flight->across, v3_cross(flight->axis, flight->across), flight->axis};
    float length = 2 * def->turbulence.size * max_f(flight->scale, 1e-6F);
    float strength = 0.51436F; // the twelve then have a root mean square of 1
    float turns = roll(&dice);
    for (int i = 0; i < SUP_EDDIES; i++) {
        turns += 0.381966F;
        turns -= floorf(turns + 0.5F);
        float drop = def->planar ? 1 : ((float)(5 * i % SUP_EDDIES) + 0.5F) / SUP_EDDIES;
        sup_vec3 along = on_sphere(drop, turns),
                 level = v3_normalize_or(v3(-along.y, along.x, 0), v3(1, 0, 0));
        sup_azimuth twist = bearing_of(def->planar ? 0 : roll(&dice) - 0.5F);
        sup_vec3 swing =
            v3_add_scaled(v3_scale(level, twist.cosine), v3_cross(along, level), twist.sine);
        flight->eddies[i].wave = v3_scale(v3_combine(axes, along), 1 / length);
        flight->eddies[i].swing = v3_scale(v3_combine(axes, swing), strength);
        length *= 0.85F;
        strength *= 0.9473F;
    }
}

#define NEXT_EDDY (-1.114) // of a rate: short waves change faster, and every other runs backward

// The nearest that gives whole cycles in the emitter's period, if it has one.
static double repeating_rate(const sup_live_emitter *emitter, double rate) {
    double period = emitter->timing.period;
    return period > 0 ? floor(rate * period + 0.5) / period : rate;
}

// A new rate goes on from where the eddies were as this step began.
static void follow_eddy_rate(const sup_live_emitter *emitter, sup_churn *churn, float rate) {
    if (!churn->has_begun)
        *churn = (sup_churn){.has_begun = true, .rate = rate};
    double past = emitter_time(emitter) - emitter->step - emitter->timing.zero;
    double before = churn->rate, after = rate;
    for (int i = 0; before != after && i < SUP_EDDIES; i++) {
        churn->leads[i] +=
            (repeating_rate(emitter, before) - repeating_rate(emitter, after)) * past;
        before *= NEXT_EDDY;
        after *= NEXT_EDDY;
    }
    churn->rate = rate;
}

static void move_eddies(const sup_live_emitter *emitter, sup_behaviour *state, double time) {
    sup_dvec3 from = dv3_sub(emitter->state.origin, emitter->state.noise_zero);
    const sup_churn *churn = &state->churn;
    double rate = churn->has_begun ? churn->rate : state->def.turbulence.rate;
    sup_dice dice = {~emitter->key};
    for (int i = 0; i < SUP_EDDIES; i++) {
        sup_gust *eddy = &state->flight.eddies[i];
        double cycles = roll(&dice) +
                        repeating_rate(emitter, rate) * (time - emitter->timing.zero) +
                        eddy->wave.x * from.x + eddy->wave.y * from.y + eddy->wave.z * from.z;
        cycles += churn->has_begun ? churn->leads[i] : 0;
        eddy->phase = cycles - floor(cycles);
        rate *= NEXT_EDDY;
    }
}

static uint32_t feelings_of(const sup_live_emitter *emitter, const sup_flight *flight) {
    bool has_home = emitter->own.def.center == SUP_CENTER_BIRTH || emitter_is_spawned(emitter);
    if (flight->def->orbit.enabled)
        return SUP_FEELS_ORBIT | (has_home ? SUP_FEELS_HOME : 0);
    bool is_pulled = !draw_is_zero(flight->radial) || !draw_is_zero(flight->orbit);
    return (draw_is_zero(flight->drag) ? 0 : SUP_FEELS_DRAG) | (is_pulled ? SUP_FEELS_CENTER : 0) |
           (is_pulled && has_home ? SUP_FEELS_HOME : 0) |
           (draw_is_zero(flight->tangential) ? 0 : SUP_FEELS_TANGENT) |
           (draw_is_zero(flight->normal) ? 0 : SUP_FEELS_NORMAL) |
           (flight->turbulence > 0 ? SUP_FEELS_EDDIES : 0);
}

static void tune_state(const sup_live_emitter *emitter, sup_behaviour *state) {
    const sup_emitter_def *def = &state->def;
    const sup_vec3 *axes = emitter->state.leg.axes[1];
    sup_flight *flight = &state->flight;
    float scale = flight->scale = emitter->scale;
    state->launch = sup_launch_about(def, v3_normalize_or(def->direction, v3(0, 1, 0)));
    // The axis is that of a turn, which a mirror reverses.
    sup_vec3 axis = state->launch.axis, x = first_across(axis);
    sup_vec3 first = v3_combine(axes, x), second = v3_combine(axes, v3_cross(axis, x));
    flight->axis = v3_normalize_or(v3_cross(first, second), axis);
    flight->across = v3_normalize_or(first, x);
    flight->def = def;
    flight->has_gravity = def->has_gravity;
    flight->gravity = def->has_gravity ? v3_scale(def->gravity, scale) : flight->gravity;
    flight->gravity_scale = draw_of(def->gravity_scale, 1);
    flight->drag = draw_of(def->drag, 1);
    flight->radial = draw_of(def->radial_acceleration, scale);
    flight->orbit = draw_of(def->orbit_acceleration, scale);
    flight->tangential = draw_of(def->tangential_acceleration, scale);
    flight->normal = draw_of(def->normal_acceleration, scale);
    flight->owns_radius = state->owns & SUP_OWNS_RADIUS;
    flight->turbulence = def->turbulence.strength * scale;
    flight->feels = feelings_of(emitter, flight);
    if (flight->feels & SUP_FEELS_EDDIES)
        make_eddies(flight, emitter->key);
}

static void follow_emitter(const sup_live_emitter *emitter, sup_behaviour *state) {
    for (uint32_t row = 0; row < sup_emitter_table.count; row++) {
        float value[3] = {0};
        if (owns_row(state, row))
            continue;
        sup_param_read(&sup_emitter_table.rows[row], &emitter->own.def, value);
        sup_param_write(&sup_emitter_table.rows[row], &state->def, value);
    }
}

void sup_emitter_tune(sup_live_emitter *emitter) {
    const sup_emitter_def *def = &emitter->own.def;
    for (uint32_t s = emitter->state_count; s-- > 0;) {
        sup_behaviour *state = behaviour_of(emitter, s);
        if (s > 0 && emitter->own.params.changed)
            follow_emitter(emitter, state);
        tune_state(emitter, state);
        state->params.changed = 0;
    }
    sup_timing *timing = &emitter->timing;
    timing->rate = sup_source_rate(emitter->source, def->from.rate, def->rate) * def->detail;
    timing->emits = def->emitting && !emitter_is_spawned(emitter);
    timing->is_steady = def->burst_count == 0 && def->rate_per_metre == 0;
    emitter->has_keys = false;
    for (uint32_t s = 0; s < emitter->state_count; s++)
        emitter->has_keys |= behaviour_of(emitter, s)->params.drivers != NULL;
    emitter->is_plain = emitter->state_count == 1 && !def->collide.enabled &&
                        !(def->region.kind && def->region_kills);
    emitter->is_tuned = true;
}

void sup_emitter_churn(sup_live_emitter *emitter) {
    for (uint32_t s = 0; s < emitter->state_count; s++) {
        sup_behaviour *state = behaviour_of(emitter, s);
        if (state->flight.feels & SUP_FEELS_EDDIES)
            follow_eddy_rate(emitter, &state->churn, state->def.turbulence.rate);
    }
}

void sup_emitter_weather(sup_live_emitter *emitter, const sup_particle_world *world, double time) {
    for (uint32_t s = 0; s < emitter->state_count; s++) {
        sup_flight *flight = &behaviour_of(emitter, s)->flight;
        flight->gravity = flight->has_gravity ? flight->gravity : world->gravity;
        flight->air = world->air;
        flight->feels &= ~(uint32_t)SUP_FEELS_GUSTS;
        if (flight->feels & SUP_FEELS_DRAG && world->wind->turbulence > 0) {
            flight->feels |= SUP_FEELS_GUSTS;
            flight->wind = sup_wind_about(world->wind, emitter->state.origin);
        }
        if (flight->feels & SUP_FEELS_EDDIES)
            move_eddies(emitter, behaviour_of(emitter, s), time);
    }
}
