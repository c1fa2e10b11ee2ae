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

sup_vec3 sup_launch_direction(const sup_launch *launch, sup_dice *dice) {
    if (launch->fan > 0)
        return way_in_fan(launch, dice);
    return launch->drop == 0 ? launch->way : way_in_cone(launch, dice);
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

// What it has drawn before its place. The way is not used if it goes `outward`.
typedef struct first_draws {
    float life, speed;
    sup_vec3 way;
} first_draws;

static void finish_birth(const sup_live_emitter *emitter, const sup_site *site, first_draws drawn,
                         const sup_swarm *swarm, uint32_t at) {
    const sup_behaviour *own = &emitter->own;
    const sup_emitter_def *def = &own->def;
    sup_dice dice = dice_after(site->seed, SUP_LAUNCH_ROLLS);
    birthmarks marks = {.tint = site->tint};
    sup_vec3 offset, outward;
    if (emitter->source) {
        const sup_source *source = emitter->source;
        sup_spot spot = sup_source_pick(source, def->from.rate, def->rate, &dice);
        offset = spot.place;
        outward = spot.normal;
        if (source_maps(source, SUP_MAPS_SPEED))
            drawn.speed = lerp_f(def->from.speed, drawn.speed,
                                 sup_source_weigh(source, SUP_MAPS_SPEED, &spot).x);
        marks.size_weight = sup_source_weigh(source, SUP_MAPS_SIZE, &spot).x;
        marks.tint = v3_multiply(marks.tint, sup_source_weigh(source, SUP_MAPS_COLOR, &spot));
    } else {
        offset = outward = in_shape(def, &dice);
    }
    if (def->outward) {
        sup_launch launch = sup_launch_about(def, v3_normalize_or(outward, any_direction(&dice)));
        dice = dice_after(site->seed, SUP_ROLLS_BEFORE_WAY);
        drawn.way = sup_launch_direction(&launch, &dice);
    }
    marks.way = v3_combine(site->axes, drawn.way);
    marks.way = def->aim_along_motion ? aimed(own, site, marks.way) : marks.way;
    marks.offset = v3_combine(site->axes, v3_add(offset, def->shape.center));
    swarm_put_vec3(swarm, SUP_PLACE, at, v3_add(site->place, marks.offset));
    swarm_put_vec3(swarm, SUP_VELOCITY, at, v3_add_scaled(site->velocity, marks.way, drawn.speed));
    SUP_FLOAT(swarm, SUP_AGE, at) = site->age;
    SUP_FLOAT(swarm, SUP_LIFE, at) = max_f(drawn.life, 0);
    SUP_UINT(swarm, SUP_SEED, at) = site->seed;
    SUP_UINT(swarm, SUP_BIRTH, at) = site->birth;
    if (swarm->width > SUP_MARKS)
        mark_birth(emitter, site, &marks, swarm, at);
}

void sup_give_birth(const sup_live_emitter *emitter, const sup_site *site, const sup_swarm *swarm,
                    uint32_t at) {
    const sup_behaviour *own = &emitter->own;
    sup_dice dice = {site->seed};
    first_draws drawn = {.life = roll_between(&dice, own->def.life)};
    drawn.speed = roll_between(&dice, own->def.speed);
    if (!own->def.outward)
        drawn.way = sup_launch_direction(&own->launch, &dice);
    finish_birth(emitter, site, drawn, swarm, at);
}

// Where a litter's births are, one after another.
typedef struct bearing {
    const sup_litter *litter;
    double stride; // through the run
    sup_vec3 axes[3];
    sup_site site;
} bearing;

static uint32_t seed_in(const bearing *b, uint32_t i) {
    const sup_run *run = b->litter->run;
    return seed_of(run->source, (uint32_t)((int64_t)run->first_index + (int64_t)(i * b->stride)));
}

static inline void go_to_birth(bearing *b, uint32_t i, uint32_t seed) {
    const sup_run *run = b->litter->run;
    const sup_leg *leg = b->litter->leg;
    float time = (float)(run->start + run->spacing * (double)(int64_t)(i * b->stride));
    if (leg->turns || leg->distance > 0) {
        float share = clamp_f(time / b->litter->seconds, 0, 1);
        b->site.place = v3_lerp(leg->places[0], leg->places[1], share);
        for (int a = 0; leg->turns && a < 3; a++) { // a chord is shorter than the axes
            sup_vec3 between = v3_lerp(leg->axes[0][a], leg->axes[1][a], share);
            float length = lerp_f(v3_length(leg->axes[0][a]), v3_length(leg->axes[1][a]), share);
            b->axes[a] = v3_scale(v3_normalize_or(between, between), length);
        }
    }
    b->site.age = -time;
    b->site.seed = seed;
    b->site.birth = b->litter->first_birth + i;
}

static void bear_block(const sup_live_emitter *emitter, bearing *b, uint32_t first, uint32_t count,
                       const sup_swarm *swarm, uint32_t at) {
    sup_launches launches;
    for (uint32_t i = 0; i < count; i++)
        launches.seed[i] = seed_in(b, first + i);
    emitter->kernels->launch(&emitter->own.def, &emitter->own.launch, count, &launches);
    for (uint32_t i = 0; i < count; i++) {
        first_draws drawn = {launches.life[i],
                             launches.speed[i],
                             {launches.way[0][i], launches.way[1][i], launches.way[2][i]}};
        go_to_birth(b, first + i, launches.seed[i]);
        finish_birth(emitter, &b->site, drawn, swarm, at + i);
    }
}

void sup_bear_litter(const sup_live_emitter *emitter, const sup_litter *litter, uint32_t first,
                     uint32_t end, const sup_swarm *swarm, uint32_t at) {
    const sup_leg *leg = litter->leg;
    bearing b = {litter,
                 litter->count < litter->run->count ? litter->run->count / litter->count : 1,
                 .site = {leg->places[1],
                          leg->axes[1],
                          v3_scale(leg->velocity, emitter->own.def.inherit_velocity),
                          leg->heading,
                          {1, 1, 1},
                          .strand = emitter->state.strand + leg->leaps}};
    if (leg->turns)
        b.site.axes = b.axes;
    uint32_t i = first;
    for (uint32_t count; end - i >= SUP_LANES; i += count) {
        count = min_u(end - i, SUP_BLOCK);
        bear_block(emitter, &b, i, count, swarm, at + i - first);
    }
    for (; i < end; i++) {
        go_to_birth(&b, i, seed_in(&b, i));
        sup_give_birth(emitter, &b.site, swarm, at + i - first);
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
