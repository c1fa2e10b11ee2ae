// Moves particles. Accelerations are taken halfway through the hop (the midpoint rule), and drag
// and turning by their closed forms.
#ifndef SUP_PARTICLES_KERNELS_FLIGHT_H
#define SUP_PARTICLES_KERNELS_FLIGHT_H

#include "particles/kernels/groups.h"

// m^2, under a root: at the very centre there is no direction, and no acceleration.
#define NEAR_CENTER 1e-16F

#define USUAL_FORCES ((uint32_t)(SUP_FEELS_DRAG | SUP_FEELS_CENTER))

typedef struct flier {
    wide3 place, velocity;
    wide span; // s
    wide_int seeds;
} flier;

WIDE_INLINE wide spans_of(const sup_hop *hop, wide age, wide life) {
    wide seconds = wide_set(hop->seconds), later = wide_add(age, seconds), zero = wide_zero();
    wide span = hop->is_first
                    ? wide_min(later, life)
                    : wide_min(wide_min(later, seconds), wide_sub(life, wide_max(age, zero)));
    return wide_max(span, zero);
}

WIDE_INLINE wide softened_length(wide3 a) {
    return wide_sqrt(wide_add(wide3_dot(a, a), wide_set(NEAR_CENTER)));
}

// The pull of the centre is out * radial + round * orbit.
typedef struct central {
    wide3 out, round;
    wide radial, orbit;
} central;

WIDE_INLINE wide3 halfway_of(const flier *p) {
    return wide3_add_scaled(p->place, p->velocity, wide_mul(p->span, wide_set(0.5F)));
}

WIDE_INLINE central central_of(const sup_flight *flight, const flier *p, wide3 center) {
    wide3 out = wide3_sub(halfway_of(p), center), round = wide3_cross(wide3_set(flight->axis), out);
    return (central){
        out, round,
        wide_div(drawn(flight->radial, p->seeds, SUP_DRAW_RADIAL), softened_length(out)),
        wide_div(drawn(flight->orbit, p->seeds, SUP_DRAW_ORBIT), softened_length(round))};
}

// A brake takes no more than the speed that there is.
WIDE_INLINE wide3 tangential_pull(const sup_flight *flight, const flier *p, wide3 others) {
    wide3 half = wide3_scale(others, wide_mul(p->span, wide_set(0.5F)));
    wide3 way = wide3_add(p->velocity, half);
    wide most = wide_div(wide3_length(wide3_add(way, half)), wide_add(p->span, wide_set(1e-12F)));
    wide pull =
        wide_max(drawn(flight->tangential, p->seeds, SUP_DRAW_TANGENTIAL), wide_negate(most));
    return wide3_scale(way, wide_div(pull, softened_length(way)));
}

// Normal acceleration a at speed v turns the velocity about the axis at a/v, and does no work.
typedef struct veer {
    wide_bearing half; // of the hop's turn
    wide chord;        // over the arc
} veer;

WIDE_INLINE veer veer_of(const sup_flight *flight, const flier *p) {
    wide speed = softened_length(wide3_cross(wide3_set(flight->axis), p->velocity));
    wide angle = wide_div(wide_mul(drawn(flight->normal, p->seeds, SUP_DRAW_NORMAL), p->span),
                          wide_add(speed, speed));
    wide_bearing half = bearings_of(wide_mul(angle, wide_set((float)(0.5 / SUP_PI))));
    wide_mask is_slight = wide_less(wide_abs(angle), wide_set(1e-4F));
    wide one = wide_set(1);
    return (veer){
        half, wide_select(is_slight, one, wide_div(half.sine, wide_select(is_slight, one, angle)))};
}

// Rounding would change the speed the same way in every step, so that is put back.
WIDE_INLINE wide3 veered(wide3 a, wide3 axis, wide_bearing by) {
    wide3 along = wide3_scale(axis, wide3_dot(a, axis)), flat = wide3_sub(a, along);
    wide3 turned = wide3_add_scaled(wide3_scale(flat, by.cosine), wide3_cross(axis, flat), by.sine);
    wide now = wide3_squared(turned);
    wide lost = wide_div(wide_sub(wide3_squared(flat), now), wide_add(now, now));
    return wide3_add(along, wide3_add_scaled(turned, turned, wide_clamp(lost, wide_set(1e-3F))));
}

WIDE_INLINE wide3 eddies_at(const sup_flight *flight, wide3 place) {
    wide3 flow = wide3_zero();
    for (int i = 0; i < SUP_EDDIES; i++)
        flow = add_gust(flow, &flight->eddies[i], flight->turbulence, place);
    return flow;
}

// With x = drag * t, the pull at the start acts for t (1 - e^-x) / x, and moves it by
// t^2 (x - 1 + e^-x) / x^2. With e^x as its cubic these never overshoot, and the terminal velocity
// and the distance to rest are exact.
WIDE_INLINE void drag_times(wide drag, wide span, wide *gain, wide *reach) {
    wide x = wide_mul(drag, span), half = wide_set(0.5F), one = wide_set(1);
    wide sixth = wide_mul(x, wide_set(1.0F / 6));
    wide first = wide_add_mul(one, x, wide_add(half, sixth));
    wide second = wide_add_mul(half, x, wide_add(wide_set(1.0F / 3), sixth));
    wide shrunk = wide_div(span, wide_add_mul(one, x, first));
    *gain = wide_mul(first, shrunk);
    *reach = wide_mul(second, wide_mul(span, shrunk));
}

// What the usual loop has worked out before it comes to a group.
typedef struct forecast {
    wide span;
    central central;
    bool is_drag_even;       // all have the same, so for those that fly the whole hop
    wide whole, gain, reach; // of this many seconds, these are its times
} forecast;

// `known` may be null.
WIDE_INLINE void fly_freely(const sup_flight *flight, uint32_t feels, wide3 center,
                            const forecast *known, flier *p) {
    wide3 axis = wide3_set(flight->axis);
    veer turn = {{wide_zero(), wide_zero()}, wide_zero()};
    if (feels & SUP_FEELS_NORMAL) {
        turn = veer_of(flight, p);
        p->velocity = veered(p->velocity, axis, turn.half);
    }
    wide half_span = wide_mul(p->span, wide_set(0.5F));
    wide3 halfway = halfway_of(p);
    wide3 pull = wide3_scale(wide3_set(flight->gravity),
                             drawn(flight->gravity_scale, p->seeds, SUP_DRAW_GRAVITY));
    if (feels & SUP_FEELS_CENTER) {
        central c = known ? known->central : central_of(flight, p, center);
        pull = wide3_add(pull, wide3_add_scaled(wide3_scale(c.out, c.radial), c.round, c.orbit));
    }
    if (feels & SUP_FEELS_TANGENT)
        pull = wide3_add(pull, tangential_pull(flight, p, pull));
    wide gain = p->span, reach = wide_mul(p->span, half_span);
    if (feels & SUP_FEELS_DRAG) {
        wide drag = drawn(flight->drag, p->seeds, SUP_DRAW_DRAG);
        wide3 air =
            feels & SUP_FEELS_GUSTS ? wind_at(&flight->wind, halfway) : wide3_set(flight->air);
        pull = wide3_add_scaled(pull, wide3_sub(air, p->velocity), drag);
        if (known && known->is_drag_even && !wide_any(wide_less(p->span, known->whole))) {
            gain = known->gain;
            reach = known->reach;
        } else {
            drag_times(drag, p->span, &gain, &reach);
        }
    }
    wide3 move = wide3_add_scaled(wide3_scale(p->velocity, p->span), pull, reach);
    p->velocity = wide3_add_scaled(p->velocity, pull, gain);
    if (feels & SUP_FEELS_NORMAL) {
        move = wide3_lerp(wide3_scale(axis, wide3_dot(move, axis)), move, turn.chord);
        p->velocity = veered(p->velocity, axis, turn.half);
    }
    if (feels & SUP_FEELS_EDDIES)
        move = wide3_add_scaled(move, eddies_at(flight, halfway), p->span);
    p->place = wide3_add(p->place, move);
}

WIDE_INLINE void circle(const sup_flight *flight, const sup_swarm *swarm, uint32_t at, wide age,
                        wide3 center, flier *p) {
    const sup_over_life *radius = &flight->def->orbit.radius;
    const float nudge = 1e-3F; // of a life, for the radius's rate of change
    progress now = progress_at(swarm, at, age, flight->owns_radius);
    ramp_draws draws = draws_over_life(radius, SUP_DRAW_RADIUS);
    ramp ends = ramp_of(&draws, p->seeds);
    wide scale = wide_set(flight->scale),
         reach = wide_mul(over_life_at(radius, ends, now.fraction), scale);
    wide next =
        wide_mul(over_life_at(radius, ends, wide_add(now.fraction, wide_set(nudge))), scale);
    wide rate =
        drawn(draw_of(flight->def->orbit.speed, 1.0F / 360), p->seeds, SUP_DRAW_ORBIT_SPEED);
    wide_bearing now_at = bearings_of(wide_add_mul(column_at(swarm, SUP_HEADING, at), rate, age));
    wide3 axis = wide3_set(flight->axis), across = wide3_set(flight->across);
    wide3 out = wide3_add_scaled(wide3_scale(across, now_at.cosine), wide3_cross(axis, across),
                                 now_at.sine);
    wide growth = wide_div(wide_sub(next, reach),
                           wide_mul(wide_max(now.seconds, wide_set(1e-3F)), wide_set(nudge)));
    p->place = wide3_add_scaled(center, out, reach);
    p->velocity = wide3_add_scaled(wide3_scale(out, growth), wide3_cross(axis, out),
                                   wide_mul(wide_mul(reach, rate), wide_set((float)(2 * SUP_PI))));
}

// Returns the life that is left to them.
WIDE_INLINE wide tidy_fliers(flier *p, wide life) {
    wide far = wide_add(wide_add(wide_abs(p->place.x), wide_abs(p->place.y)), wide_abs(p->place.z));
    wide_mask stays = wide_less(far, wide_set(SUP_FARTHEST));
    p->place = wide3_select(stays, p->place, wide3_zero());
    p->velocity = wide3_select(stays, wide3_flushed(p->velocity), wide3_zero());
    return wide_select(stays, life, wide_zero());
}

WIDE_INLINE flier flier_at(const sup_swarm *swarm, uint32_t at, const sup_hop *hop) {
    return (flier){column3_at(swarm, SUP_PLACE, at), column3_at(swarm, SUP_VELOCITY, at),
                   spans_of(hop, column_at(swarm, SUP_AGE, at), column_at(swarm, SUP_LIFE, at)),
                   seeds_at(swarm, at)};
}

// Returns a bit for each lane that is dead.
WIDE_INLINE uint32_t fly_group(const sup_swarm *swarm, uint32_t at, uint32_t lanes,
                               const sup_flight *flight, uint32_t feels, const sup_hop *hop,
                               const forecast *known) {
    wide age = column_at(swarm, SUP_AGE, at), life = column_at(swarm, SUP_LIFE, at);
    flier p = flier_at(swarm, at, hop);
    if (known)
        p.span = known->span;
    age = wide_add(age, wide_set(hop->seconds));
    if (feels & SUP_FEELS_ORBIT) {
        wide3 center = column3_at(swarm, SUP_HOME, at);
        center = feels & SUP_FEELS_HOME ? center : wide3_add(center, wide3_set(hop->centers[1]));
        circle(flight, swarm, at, wide_max(wide_min(age, life), wide_zero()), center, &p);
    } else {
        fly_freely(flight, feels,
                   feels & SUP_FEELS_HOME ? column3_at(swarm, SUP_HOME, at)
                                          : wide3_set(hop->centers[0]),
                   known, &p);
    }
    if (hop->tidies) {
        life = tidy_fliers(&p, life);
        put_lanes(&SUP_FLOAT(swarm, SUP_LIFE, at), lanes, life);
    }
    put_column3(swarm, SUP_PLACE, at, lanes, p.place);
    put_column3(swarm, SUP_VELOCITY, at, lanes, p.velocity);
    put_lanes(&SUP_FLOAT(swarm, SUP_AGE, at), lanes, age);
    return lanes & ~wide_bits(wide_less(wide_add(age, wide_set(hop->slack)), life));
}

WIDE_INLINE void foresee(const sup_swarm *swarm, uint32_t at, const sup_flight *flight,
                         uint32_t feels, const sup_hop *hop, forecast *known) {
    flier p = flier_at(swarm, at, hop);
    known->span = p.span;
    if (feels & SUP_FEELS_CENTER)
        known->central = central_of(flight, &p, wide3_set(hop->centers[0]));
}

// Whole groups under the usual forces. Each group's roots and divisions are begun a turn early, so
// that nothing waits for them. The copies tell the compiler that the columns do not hold them, and
// what it can drop. With `is_even`, all have the same gravity and drag.
WIDE_INLINE void fly_usually(const sup_block_of *given, const sup_flight *given_flight,
                             uint32_t feels, bool is_even, const sup_hop *given_hop,
                             sup_picks *dead) {
    const sup_swarm swarm = {.words = given->swarm->words, given->swarm->stride};
    const sup_block_of block = {&swarm, given->base, given->first, given->end, given->ahead};
    const sup_hop hop = {given_hop->seconds, given_hop->slack, .centers = {given_hop->centers[0]}};
    sup_flight flight;
    flight.gravity = given_flight->gravity;
    flight.air = given_flight->air;
    flight.axis = given_flight->axis;
    flight.radial = given_flight->radial;
    flight.orbit = given_flight->orbit;
    flight.gravity_scale = given_flight->gravity_scale;
    flight.drag = given_flight->drag;
    if (is_even)
        flight.gravity_scale.step = flight.drag.step = 0;
    forecast next = {.is_drag_even = is_even, .whole = wide_set(hop.seconds)};
    drag_times(wide_set(flight.drag.middle), next.whole, &next.gain, &next.reach);
    foresee(&swarm, block.first, &flight, feels, &hop, &next);
    EACH_GROUP_OF (at, &block) {
        prefetch_group(&block, at, true);
        forecast now = next;
        if (at + WIDE_LANES < block.end)
            foresee(&swarm, at + WIDE_LANES, &flight, feels, &hop, &next);
        pick_lanes(dead, &block, at, fly_group(&swarm, at, ALL_LANES, &flight, feels, &hop, &now));
    }
}

static void fly_anyhow(const sup_block_of *given, uint32_t state, const sup_flight *flight,
                       const sup_hop *given_hop, sup_picks *dead) {
    const sup_swarm swarm = *given->swarm;
    const sup_block_of block = {&swarm, given->base, given->first, given->end, given->ahead};
    const sup_hop hop = *given_hop;
    const uint32_t feels = flight->feels;
    EACH_GROUP_OF (at, &block) {
        prefetch_group(&block, at, true);
        uint32_t lanes = lanes_taken(&block, state, at);
        if (lanes)
            pick_lanes(dead, &block, at, fly_group(&swarm, at, lanes, flight, feels, &hop, NULL));
    }
}

static void fly_whole_groups(const sup_block_of *block, const sup_flight *flight,
                             const sup_hop *hop, sup_picks *dead) {
    const uint32_t drag = flight->feels & SUP_FEELS_DRAG;
    bool is_even = flight->gravity_scale.step == 0 && flight->drag.step == 0;
    if (!(flight->feels & SUP_FEELS_CENTER) && is_even)
        fly_usually(block, flight, drag, true, hop, dead);
    else if (is_even)
        fly_usually(block, flight, SUP_FEELS_CENTER | drag, true, hop, dead);
    else
        fly_usually(block, flight, flight->feels & USUAL_FORCES, false, hop, dead);
}

static void fly_block(const sup_block_of *block, uint32_t state, const sup_flight *flight,
                      const sup_hop *hop, sup_picks *dead) {
    sup_block_of whole = *block, rest = *block;
    whole.end = rest.first = block->end / WIDE_LANES * WIDE_LANES;
    if (state != SUP_ANY_STATE || flight->feels & ~USUAL_FORCES || hop->is_first || hop->tidies ||
        block->first % WIDE_LANES || whole.end <= whole.first) {
        fly_anyhow(block, state, flight, hop, dead);
        return;
    }
    fly_whole_groups(&whole, flight, hop, dead);
    if (rest.first < rest.end)
        fly_anyhow(&rest, state, flight, hop, dead);
}

static void add_block_eddies(const sup_block_of *block, uint32_t state, const sup_flight *flight) {
    EACH_GROUP_OF (at, block) {
        uint32_t lanes = lanes_taken(block, state, at);
        wide3 flow = eddies_at(flight, column3_at(block->swarm, SUP_PLACE, at));
        put_column3(block->swarm, SUP_VELOCITY, at, lanes,
                    wide3_add(column3_at(block->swarm, SUP_VELOCITY, at), flow));
    }
}

#endif
