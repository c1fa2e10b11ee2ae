#include "particles/events.h"

#include "particles/birth.h"
#include "particles/hop.h"
#include "particles/legs.h"

// A block whose events are being tested.
typedef struct review {
    sup_live_emitter *emitter;
    const sup_particle_world *world;
    sup_block_of block;
    sup_picks outside[SUP_MAX_PARTICLE_EVENTS];
    bool has_looks;
    sup_looks looks;
} review;

// One of its particles.
typedef struct subject {
    uint32_t at, state_bit;
    float seen, now; // its ages at the last review, and at this one or at its death
    sup_vec3 place, velocity;
    sup_occasion touch; // its first since the last review, if `is_touch`
    uint32_t held;      // a bit for each event whose test holds
    const sup_particle_event *goes, *kills;
    sup_occasion going, dying;
} subject;

// Its velocity says nothing of where it was before a bounce, and would lead through the wall.
static sup_occasion occasion_at(const subject *s, float age) {
    if (s->touch.is_touch && age < s->now) {
        float share = age > s->touch.age ? (age - s->touch.age) / (s->now - s->touch.age) : 0;
        return (sup_occasion){age, v3_lerp(s->touch.place, s->place, share), false};
    }
    return (sup_occasion){age, v3_add_scaled(s->place, s->velocity, age - s->now), false};
}

static sup_vec3 tint_from(review *r, uint32_t at, float share) {
    if (share == 0)
        return v3_all(1);
    if (!r->has_looks)
        sup_look_at(r->emitter, &r->block, (sup_look_job){.wants_colors = true}, &r->looks);
    r->has_looks = true;
    uint32_t i = at - r->block.base;
    return v3_lerp(v3_all(1), v3(r->looks.color[0][i], r->looks.color[1][i], r->looks.color[2][i]),
                   share);
}

// Children of one particle: `count` of them, `spacing` seconds apart.
typedef struct brood {
    sup_occasion first;
    double count;
    float spacing;
    uint32_t source, first_index;
} brood;

// Both run, or both are playing their start.
static bool keeps_pace(const sup_live_emitter *child, const sup_live_emitter *parent) {
    return parent->is_waiting ? child->head_start > 0 : !child->is_waiting;
}

// m/s at which its particles are carried along.
static sup_vec3 drift_of(const sup_live_emitter *emitter) {
    return emitter->own.def.space == SUP_SPACE_LOCAL ? emitter->state.leg.velocity : v3(0, 0, 0);
}

static void spawn_brood(review *r, const subject *s, const sup_live_event *event, brood b) {
    const sup_live_emitter *parent = r->emitter;
    sup_live_emitter *child = event->target;
    if (!child || b.count <= 0 || child->is_suspended || !keeps_pace(child, parent) ||
        !child->own.def.emitting)
        return;
    sup_emitter_state *state = &child->state;
    uint32_t count = sup_take_room(child, b.count);
    if (count == 0)
        return;
    if (child->unmoved == SUP_NONE) {
        child->unmoved = state->count;
        if (child != parent &&
            state->moved_origin_at != state->clock) { // parents far apart take turns
            state->moved_origin_at = state->clock;
            state->anchor = parent->state.origin;
            sup_leg_keep_near(child);
        }
    }
    float inherits = event->def.spawn.inherit_velocity + child->own.def.inherit_velocity;
    sup_vec3 offset = dv3_relative(parent->state.origin, state->origin),
             drift = v3_sub(drift_of(parent), drift_of(child)),
             velocity = v3_add(s->velocity, drift);
    sup_site site = {.axes = state->leg.axes[1],
                     v3_scale(velocity, inherits),
                     velocity,
                     tint_from(r, s->at, event->def.spawn.inherit_color),
                     .strand = seed_of(parent->key, SUP_UINT(&parent->swarm, SUP_BIRTH, s->at))};
    for (uint32_t i = 0; i < count; i++) {
        sup_occasion when =
            b.spacing > 0 ? occasion_at(s, b.first.age + (float)i * b.spacing) : b.first;
        float late = max_f(SUP_FLOAT(&parent->swarm, SUP_AGE, s->at) - when.age, 0);
        site.place = v3_add_scaled(v3_add(offset, when.place), drift, -late);
        site.age = late - (float)r->world->step;
        site.seed = seed_of(b.source ^ child->key, b.first_index + i);
        site.birth = (uint32_t)state->born++;
        sup_give_birth(child, &site, &child->swarm, state->count++);
    }
}

static double detail_of(const sup_live_event *event) {
    return event->target ? event->target->own.def.detail : 1;
}

// From 0 to 1.
static double phase_of(uint32_t source) {
    return ((scramble(source) >> 24) + 0.5) / 256;
}

// Each parent has its own phase, so that a rate of less than one in a life is right on average.
// That stays clear of 0 and 1, so that a whole number of children never hangs on a rounding.
static void leave_trail(review *r, const subject *s, uint32_t index, float from, float to) {
    const sup_live_event *event = &r->emitter->events[index];
    uint32_t source = ~seed_of(SUP_UINT(&r->emitter->swarm, SUP_SEED, s->at), index);
    double rate = event->def.spawn.rate * detail_of(event), phase = phase_of(source);
    double first = floor(from * rate + phase);
    if (rate > 0)
        spawn_brood(r, s, event,
                    (brood){occasion_at(s, (float)((first + 1 - phase) / rate)),
                            floor(to * rate + phase) - first, (float)(1 / rate), source,
                            (uint32_t)(uint64_t)first});
}

static void fire_event(review *r, subject *s, uint32_t index, sup_occasion when) {
    const sup_live_event *event = &r->emitter->events[index];
    uint32_t source = occasion_seed(r->emitter, s->at, index, when.age);
    double count = floor(event->def.spawn.count * detail_of(event) + phase_of(source));
    spawn_brood(r, s, event, (brood){when, count, 0, source, 0});
    if (event->def.goes && !s->goes &&
        (event->def.when == SUP_WHEN_DEATH || s->state_bit != 1U << event->def.go)) {
        s->goes = &event->def;
        s->going = when;
    }
    if (event->def.kill && (!s->kills || when.age < s->dying.age)) {
        s->kills = &event->def;
        s->dying = when;
    }
}

// Whether a test other than death holds, and since when.
static bool test_holds(const review *r, const subject *s, uint32_t index, sup_occasion *when) {
    const sup_particle_event *event = &r->emitter->events[index].def;
    *when = (sup_occasion){s->now, s->place, false};
    switch (event->when) {
    case SUP_WHEN_AGE:
        if (s->now + life_slack(r->world) < event->value)
            return false;
        *when = occasion_at(s, clamp_f(event->value, s->seen, s->now));
        return true;
    case SUP_WHEN_SPEED_ABOVE:
        return v3_length(s->velocity) > event->value * r->emitter->scale;
    case SUP_WHEN_SPEED_BELOW:
        return v3_length(s->velocity) < event->value * r->emitter->scale;
    case SUP_WHEN_COLLISION:
        *when = s->touch;
        return s->touch.is_touch;
    default:
        return is_picked(&r->outside[index], s->at - r->block.base) ==
               (event->when == SUP_WHEN_OUTSIDE);
    }
}

static void test_the_living(review *r, subject *s, uint32_t was_held) {
    for (uint32_t i = 0; i < r->emitter->event_count; i++) {
        const sup_particle_event *event = &r->emitter->events[i].def;
        sup_occasion when;
        if (event->when == SUP_WHEN_AGE) // it comes true once, whatever states lie between
            s->held |= was_held & 1U << i;
        if (event->when == SUP_WHEN_DEATH || !(event->states & s->state_bit) ||
            !test_holds(r, s, i, &when))
            continue;
        s->held |= 1U << i;
        if (!(was_held >> i & 1))
            fire_event(r, s, i, when);
        leave_trail(r, s, i, event->when == SUP_WHEN_AGE || when.is_touch ? when.age : s->seen,
                    s->now);
    }
}

// Returns whether it is to be removed.
static bool review_particle(review *r, uint32_t at) {
    sup_live_emitter *emitter = r->emitter;
    const sup_swarm *swarm = &emitter->swarm;
    uint32_t marks = SUP_UINT(swarm, SUP_MARKS, at);
    float seen = SUP_FLOAT(swarm, SUP_SEEN, at), slack = life_slack(r->world);
    subject s = {at,
                 1U << (marks & SUP_STATE_MARKS),
                 seen,
                 max_f(min_f(SUP_FLOAT(swarm, SUP_AGE, at), SUP_FLOAT(swarm, SUP_LIFE, at)), seen),
                 swarm_vec3(swarm, SUP_PLACE, at),
                 .velocity = swarm_vec3(swarm, SUP_VELOCITY, at)};
    if (marks & SUP_TOUCH_MARK)
        s.touch = (sup_occasion){clamp_f(SUP_FLOAT(swarm, SUP_HIT_AGE, at), s.seen, s.now),
                                 swarm_vec3(swarm, SUP_HIT, at), true};
    test_the_living(r, &s, marks >> SUP_FIRST_EVENT_MARK);
    // A state that gives it a new life saves it from a death that was to come later in the step.
    bool is_saved = s.goes && behaviour_of(emitter, s.goes->go)->redraws & SUP_REDRAWS_LIFE;
    bool dies = s.kills || (!is_saved && is_dead(swarm, at, slack));
    sup_occasion end = s.kills ? s.dying : occasion_at(&s, s.now);
    s.goes = dies ? NULL : s.goes;
    for (uint32_t i = 0; i < emitter->event_count; i++) {
        const sup_particle_event *event = &emitter->events[i].def;
        if (event->when != SUP_WHEN_DEATH || !(event->states & s.state_bit))
            continue;
        leave_trail(r, &s, i, seen, end.age);
        if (dies)
            fire_event(r, &s, i, end);
    }
    SUP_UINT(swarm, SUP_MARKS, at) = (marks & SUP_STATE_MARKS) | s.held << SUP_FIRST_EVENT_MARK;
    SUP_FLOAT(swarm, SUP_SEEN, at) = s.now;
    if (s.goes)
        sup_enter_state(emitter, at, s.goes->go, &s.going);
    return dies && !s.goes;
}

static void find_outside(review *r) {
    const sup_live_emitter *emitter = r->emitter;
    for (uint32_t i = 0; i < emitter->event_count; i++) {
        const sup_particle_event *event = &emitter->events[i].def;
        if (event->when < SUP_WHEN_INSIDE)
            continue;
        r->outside[i] = (sup_picks){{0}};
        if (event->zone.kind) {
            emitter->kernels->pick_outside(&r->block, SUP_ANY_STATE, &event->zone,
                                           dv3_sub(event->zone.center, emitter->state.origin),
                                           &r->outside[i]);
        } else {
            sup_pick_clipped(emitter, &r->block, emitter->state.origin, false, &r->outside[i]);
            sup_pick_clipped(emitter, &r->block, emitter->state.origin, true, &r->outside[i]);
        }
    }
}

static void move_children(const sup_live_emitter *parent, const sup_particle_world *world) {
    for (uint32_t i = 0; i < parent->event_count; i++) {
        sup_live_emitter *child = parent->events[i].target;
        if (!child || child->unmoved == SUP_NONE)
            continue;
        sup_hopping hopping = hopping_along(child, world, &child->state.leg, (float)world->step);
        hopping.hop.is_first = hopping.hop.tidies = true;
        sup_hop_pool(child, &hopping, child->unmoved);
        child->unmoved = SUP_NONE;
    }
}

void sup_fire_events(sup_live_emitter *emitter, const sup_particle_world *world) {
    review r;
    r.emitter = emitter;
    r.world = world;
    for (uint32_t end = emitter->settled; end > 0; end = r.block.first) {
        r.block = last_block(&emitter->swarm, 0, end);
        r.has_looks = false;
        find_outside(&r);
        sup_picks dead = {{0}};
        for (uint32_t at = r.block.first; at < end; at++)
            if (review_particle(&r, at))
                pick(&dead, at - r.block.base);
        move_children(emitter, world); // before any is moved into a hole: they may be its own
        emitter->state.count =
            sup_swarm_remove(&emitter->swarm, emitter->state.count, r.block.base, &dead);
    }
}
