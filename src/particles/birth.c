#include "particles/birth.h"

#include "particles/source.h"
#include "particles/tuning.h"

static sup_vec3 any_direction(sup_dice *dice) {
    float drop = 2 * roll(dice);
    return on_sphere(drop, roll(dice) - 0.5F);
}

static sup_vec3 in_sphere(const sup_emitter_def *def, sup_dice *dice) {
    sup_vec3 out = v3_scale(any_direction(dice), def->shape.radius);
    if (def->shape.from == SUP_FROM_SURFACE)
        return out;
    float share = roll(dice); // the largest of three has the density 3 r^2
    share = max_f(share, roll(dice));
    return v3_scale(out, max_f(share, roll(dice)));
}

static sup_vec3 in_disc(const sup_emitter_def *def, sup_dice *dice) {
    sup_vec3 normal = v3_normalize_or(def->shape.normal, v3(0, 1, 0)), side = v3_across(normal);
    sup_azimuth round = bearing_of(roll(dice) - 0.5F);
    float radius = def->shape.radius * (def->shape.from == SUP_FROM_EDGE ? 1 : sqrtf(roll(dice)));
    return v3_add_scaled(v3_scale(side, radius * round.cosine), v3_cross(normal, side),
                         radius * round.sine);
}

static sup_vec3 in_box(const sup_emitter_def *def, sup_dice *dice) {
    sup_vec3 size = def->shape.size;
    float unit[3];
    for (int i = 0; i < 3; i++)
        unit[i] = roll(dice) - 0.5F;
    if (def->shape.from == SUP_FROM_SURFACE) {
        float x = size.y * size.z, y = size.z * size.x,
              area = roll(dice) * (x + y + size.x * size.y);
        float *across = &unit[(area >= x) + (area >= x + y)];
        *across = *across < 0 ? -0.5F : 0.5F;
    }
    return v3_multiply(v3_load(unit), size);
}

// In the emitter's space, from the shape's centre.
static sup_vec3 in_shape(const sup_emitter_def *def, sup_dice *dice) {
    switch (def->shape.kind) {
    case SUP_SHAPE_SPHERE:
        return in_sphere(def, dice);
    case SUP_SHAPE_DISC:
        return in_disc(def, dice);
    case SUP_SHAPE_BOX:
        return in_box(def, dice);
    case SUP_SHAPE_LINE:
        return v3_lerp(def->shape.line.from, def->shape.line.to, roll(dice));
    default:
        return v3(0, 0, 0);
    }
}

static sup_vec3 turned_about(sup_vec3 a, sup_vec3 axis, sup_azimuth by) {
    sup_vec3 along = v3_scale(axis, v3_dot(a, axis));
    return v3_add_scaled(v3_add_scaled(along, v3_sub(a, along), by.cosine), v3_cross(axis, a),
                         by.sine);
}

sup_vec3 sup_launch_direction(const sup_launch *launch, sup_dice *dice) {
    if (launch->fan > 0)
        return turned_about(launch->way, launch->axis,
                            bearing_of(launch->fan * (roll(dice) - 0.5F)));
    if (launch->drop == 0)
        return launch->way;
    float drop = launch->drop * roll(dice);
    sup_vec3 unit = on_sphere(drop, roll(dice) - 0.5F);
    return v3_add_scaled(v3_add_scaled(v3_scale(launch->way, unit.z), launch->sides[0], unit.x),
                         launch->sides[1], unit.y);
}

// By the shortest turn that takes the emitter's +Y to the heading.
static sup_vec3 aimed(const sup_behaviour *own, const sup_site *site, sup_vec3 way) {
    sup_vec3 axis = own->flight.axis, up = v3_normalize_or(site->axes[1], v3(0, 1, 0)),
             to = site->heading;
    if (own->def.planar)
        to = v3_add_scaled(to, axis, -v3_dot(to, axis));
    to = v3_normalize_or(to, up);
    sup_vec3 normal = v3_cross(up, to);
    float sine = v3_length(normal);
    if (sine < 1e-6F)
        normal = fabsf(v3_dot(axis, up)) < 1e-3F ? axis : v3_across(up);
    return turned_about(way, v3_normalize_or(normal, axis), (sup_azimuth){v3_dot(up, to), sine});
}

static float turns_from(sup_vec3 across, sup_vec3 way, sup_vec3 axis) {
    return (float)(sup_atan2(v3_dot(way, v3_cross(axis, across)), v3_dot(way, across)) /
                   (2 * SUP_PI));
}

float sup_heading_of(const sup_flight *flight, sup_vec3 way) {
    return turns_from(flight->across, way, flight->axis);
}

// Degrees. Unless it is flat or in local space, what is drawn does not turn with the emitter.
static float launch_angle(const sup_behaviour *own, sup_vec3 way) {
    const sup_particle_render *render = &own->def.render;
    bool is_mesh = render->as == SUP_AS_MESH;
    if (is_mesh ? own->def.space == SUP_SPACE_LOCAL : render->flat || def_tumbles(&own->def))
        return 360 * sup_heading_of(&own->flight, way);
    sup_vec3 axis = is_mesh ? own->flight.axis : own->launch.axis;
    return 360 * turns_from(first_across(axis), way, axis);
}

// What a birth gives the columns that only some emitters have.
typedef struct birthmarks {
    sup_vec3 offset, way; // on the world's axes
    sup_vec3 tint;
    float size_weight;
} birthmarks;

static void mark_birth(const sup_live_emitter *emitter, const sup_site *site,
                       const birthmarks *marks, const sup_swarm *swarm, uint32_t at) {
    const sup_emitter_def *def = &emitter->own.def;
    const sup_flight *flight = &emitter->own.flight;
    for (size_t column = SUP_MARKS; column < swarm->width; column++)
        swarm->words[column * swarm->stride + at].u = 0;
    if (def->rotation_from_launch)
        SUP_FLOAT(swarm, SUP_TURNED, at) = launch_angle(&emitter->own, marks->way);
    if (def->orbit.enabled) {
        SUP_FLOAT(swarm, SUP_HEADING, at) = sup_heading_of(flight, marks->way);
        swarm_put_vec3(swarm, SUP_HOME, at,
                       flight->feels & SUP_FEELS_HOME ? v3_add(site->place, marks->offset)
                                                      : marks->offset);
    } else if (swarm_has(swarm, SUP_HOME)) {
        swarm_put_vec3(swarm, SUP_HOME, at, site->place);
    }
    if (swarm_has(swarm, SUP_WEIGHT))
        SUP_FLOAT(swarm, SUP_WEIGHT, at) = marks->size_weight;
    if (swarm_has(swarm, SUP_TINT))
        swarm_put_vec3(swarm, SUP_TINT, at, marks->tint);
    if (swarm_has(swarm, SUP_STRAND))
        SUP_UINT(swarm, SUP_STRAND, at) = site->strand;
}

void sup_give_birth(const sup_live_emitter *emitter, const sup_site *site, const sup_swarm *swarm,
                    uint32_t at) {
    const sup_behaviour *own = &emitter->own;
    const sup_emitter_def *def = &own->def;
    sup_dice dice = {site->seed};
    float life = roll_between(&dice, def->life), speed = roll_between(&dice, def->speed);
    birthmarks marks = {.tint = site->tint};
    sup_dice launch_dice = dice;
    dice.state += 2 * SUP_GOLDEN;
    sup_vec3 offset, outward;
    if (emitter->source) {
        const sup_source *source = emitter->source;
        sup_spot spot = sup_source_pick(source, def->from.rate, def->rate, &dice);
        offset = spot.place;
        outward = spot.normal;
        if (source_maps(source, SUP_MAPS_SPEED))
            speed =
                lerp_f(def->from.speed, speed, sup_source_weigh(source, SUP_MAPS_SPEED, &spot).x);
        marks.size_weight = sup_source_weigh(source, SUP_MAPS_SIZE, &spot).x;
        marks.tint = v3_multiply(marks.tint, sup_source_weigh(source, SUP_MAPS_COLOR, &spot));
    } else {
        offset = outward = in_shape(def, &dice);
    }
    sup_vec3 way;
    if (def->outward) {
        sup_launch launch = sup_launch_about(def, v3_normalize_or(outward, any_direction(&dice)));
        way = sup_launch_direction(&launch, &launch_dice);
    } else {
        way = sup_launch_direction(&own->launch, &launch_dice);
    }
    marks.way = v3_combine(site->axes, way);
    marks.way = def->aim_along_motion ? aimed(own, site, marks.way) : marks.way;
    marks.offset = v3_combine(site->axes, v3_add(offset, def->shape.center));
    swarm_put_vec3(swarm, SUP_PLACE, at, v3_add(site->place, marks.offset));
    swarm_put_vec3(swarm, SUP_VELOCITY, at, v3_add_scaled(site->velocity, marks.way, speed));
    SUP_FLOAT(swarm, SUP_AGE, at) = site->age;
    SUP_FLOAT(swarm, SUP_LIFE, at) = max_f(life, 0);
    SUP_UINT(swarm, SUP_SEED, at) = site->seed;
    SUP_UINT(swarm, SUP_BIRTH, at) = site->birth;
    if (swarm->width > SUP_MARKS)
        mark_birth(emitter, site, &marks, swarm, at);
}

void sup_bear_litter(const sup_live_emitter *emitter, const sup_litter *litter, uint32_t first,
                     uint32_t end, const sup_swarm *swarm, uint32_t at) {
    const sup_run *run = litter->run;
    const sup_leg *leg = litter->leg;
    sup_vec3 axes[3];
    sup_site site = {leg->places[1],
                     leg->turns ? axes : leg->axes[1],
                     v3_scale(leg->velocity, emitter->own.def.inherit_velocity),
                     leg->heading,
                     {1, 1, 1},
                     .strand = emitter->state.strand + leg->leaps};
    double stride = litter->count < run->count ? run->count / litter->count : 1;
    for (uint32_t i = first; i < end; i++) {
        int64_t index = (int64_t)(i * stride);
        float time = (float)(run->start + run->spacing * (double)index);
        if (leg->turns || leg->distance > 0) {
            float share = clamp_f(time / litter->seconds, 0, 1);
            site.place = v3_lerp(leg->places[0], leg->places[1], share);
            for (int a = 0; leg->turns && a < 3; a++) { // a chord is shorter than the axes
                sup_vec3 between = v3_lerp(leg->axes[0][a], leg->axes[1][a], share);
                float length =
                    lerp_f(v3_length(leg->axes[0][a]), v3_length(leg->axes[1][a]), share);
                axes[a] = v3_scale(v3_normalize_or(between, between), length);
            }
        }
        site.age = -time;
        site.seed = seed_of(run->source, (uint32_t)((int64_t)run->first_index + index));
        site.birth = litter->first_birth + i;
        sup_give_birth(emitter, &site, swarm, at + i - first);
    }
}

uint32_t sup_take_room(sup_live_emitter *emitter, double wanted) {
    sup_emitter_state *state = &emitter->state;
    uint32_t count = (uint32_t)min_d(wanted, emitter->capacity - state->count);
    if (count < wanted)
        state->dropped += (uint64_t)min_d(wanted - count, 1e15);
    for (; emitter->cleared < state->count + count; emitter->cleared += SUP_LANES)
        sup_swarm_clear_row(&emitter->swarm, emitter->cleared);
    return count;
}
