#include "particles/family.h"

#include "core/cycle.h"
#include "core/error.h"
#include "particles/schedule.h"
#include "particles/source.h"

#define LONGEST_LIFE 3600.F // s that is allowed for, of any longer one
#define CYCLE_LIFE 30.F     // s that is allowed for emitters that spawn each other
#define USUAL_SPEED 100.    // m/s that is allowed for a `rate_per_metre`

enum { CYCLE_CAPACITY = 65536 };

void sup_family_list(sup_live_emitter *emitter) {
    sup_live_emitter *last = emitter;
    emitter->kin = (struct sup_kin){.is_listed = true};
    EACH_KIN (each, emitter) {
        for (uint32_t i = 0; i < each->event_count; i++) {
            sup_live_emitter *child = each->events[i].target;
            if (child && !child->kin.is_listed) {
                child->kin = (struct sup_kin){.is_listed = true};
                last = last->kin.next = child;
            }
            if (child)
                child->kin.waits_for++;
        }
    }
    EACH_KIN (each, emitter)
        each->kin.is_listed = false;
}

// Also lists them by `kin.next_ready`, each after all that spawn into it (Kahn). Those in or below
// a cycle are left out of that, still waiting.
static sup_live_emitter *order_family(sup_live_emitter *emitter) {
    sup_family_list(emitter);
    sup_live_emitter *first = emitter->kin.waits_for ? NULL : emitter, *last = first;
    for (sup_live_emitter *each = first; each; each = each->kin.next_ready) {
        for (uint32_t i = 0; i < each->event_count; i++) {
            sup_live_emitter *child = each->events[i].target;
            if (child && --child->kin.waits_for == 0)
                last = last->kin.next_ready = child;
        }
    }
    return first;
}

// The most that the `width` floats at `offset` ever hold.
static float peak_of(const sup_behaviour *state, size_t offset, uint32_t width) {
    const sup_driver *driver = sup_driven_find(&state->params, offset);
    const float *value = (const float *)((const char *)&state->def + offset);
    float peak = max_f(value[0], value[width - 1]);
    for (uint32_t k = 0; driver && k < driver->to_keys.keys.count; k++) {
        value = sup_track_value(&driver->to_keys, k);
        peak = max_f(peak, max_f(value[0], value[width - 1]));
    }
    return max_f(peak, 0);
}

#define PEAK(state, field)                                                                         \
    peak_of(state, offsetof(sup_emitter_def, field),                                               \
            sizeof((state)->def.field) == sizeof(sup_range) ? 2 : 1)

float sup_life_at_birth(const sup_live_emitter *emitter) {
    return PEAK(&emitter->own, life);
}

static float own_life(const sup_live_emitter *emitter) {
    float life = sup_life_at_birth(emitter);
    for (uint32_t s = 1; s < emitter->state_count; s++)
        life += behaviour_of(emitter, s)->redraws & SUP_REDRAWS_LIFE
                    ? PEAK(behaviour_of(emitter, s), life)
                    : 0;
    return min_f(life, LONGEST_LIFE);
}

float sup_family_longest_life(sup_live_emitter *emitter) {
    float longest = 0;
    for (sup_live_emitter *each = order_family(emitter); each; each = each->kin.next_ready) {
        float life = own_life(each);
        longest = max_f(longest, each->kin.latest_birth + life);
        for (const sup_live_event *event = each->events; event < each->events + each->event_count;
             event++) {
            bool is_timed = event->def.when == SUP_WHEN_AGE && event->def.spawn.rate == 0 &&
                            each->state_count == 1;
            if (event->target)
                event->target->kin.latest_birth = max_f(
                    event->target->kin.latest_birth,
                    each->kin.latest_birth + (is_timed ? min_f(event->def.value, life) : life));
        }
    }
    EACH_KIN (each, emitter)
        longest = max_f(longest, each->kin.waits_for ? max_f(CYCLE_LIFE, own_life(each)) : 0);
    return min_f(longest, LONGEST_LIFE);
}

static sup_supply supply_of(const sup_live_emitter *emitter) {
    const sup_behaviour *own = &emitter->own;
    const sup_emitter_def *def = &own->def;
    if (emitter_is_spawned(emitter))
        return (sup_supply){max_d(emitter->spawned.burst, 0) + emitter->unplanned,
                            max_d(emitter->spawned.rate, 0)};
    double rate = sup_source_rate(emitter->source, PEAK(own, from.rate), PEAK(own, rate)) +
                  PEAK(own, rate_per_metre) * USUAL_SPEED;
    double bursts = 0, cycle = emitter->timing.cycle, period = emitter_period(def);
    for (uint32_t i = 0; i < def->burst_count; i++)
        bursts += def->bursts[i].count;
    double repeats = (cycle > 0 ? 1 / cycle : 0) + (period > 0 ? 1 / period : 0),
           lasts = (double)def->duration + def->prewarm;
    if (!def->loop && period == 0 && lasts < own_life(emitter))
        return (sup_supply){bursts + rate * lasts + emitter->unplanned, 0};
    return (sup_supply){bursts + emitter->unplanned,
                        rate + bursts * repeats + (period > 0 && rate > 0 ? 0.5 / period : 0)};
}

// Tests that can come true again and again are allowed a few times each.
static sup_supply supply_by(const sup_particle_event *event, sup_supply parent, double life,
                            double alive) {
    bool fires_once = event->when <= SUP_WHEN_AGE || event->kill;
    double count = (double)event->spawn.count * (fires_once ? 1 : 8);
    double bunched = event->when == SUP_WHEN_AGE ? parent.burst
                                                 : min_d(parent.burst + parent.rate * life, alive);
    return (sup_supply){count * (bunched + 1) + (event->spawn.rate > 0 ? alive : 0),
                        count * parent.rate + event->spawn.rate * alive};
}

// s. A full pool takes no more births than this lets it.
static float shortest_life(const sup_live_emitter *emitter) {
    const sup_emitter_def *def = &emitter->own.def;
    bool may_end_early = emitter->state_count > 1 || def->region.kind ||
                         sup_driven_find(&emitter->own.params, offsetof(sup_emitter_def, life));
    for (uint32_t i = 0; i < emitter->event_count; i++)
        may_end_early |= emitter->events[i].def.kill;
    return may_end_early ? 0 : min_f(def->life.min, def->life.max);
}

static sup_status make_room(sup_live_emitter *emitter, sup_error *error) {
    sup_supply supply = supply_of(emitter);
    double life = own_life(emitter) + 2 * emitter->step, alive = supply.burst + supply.rate * life;
    if (emitter->kin.waits_for)
        supply = (sup_supply){alive = CYCLE_CAPACITY, CYCLE_CAPACITY / life};
    uint32_t capacity = emitter->own.def.max_particles;
    capacity = capacity ? capacity : (uint32_t)min_d(ceil(alive) + 3, SUP_MAX_PARTICLES);
    if (capacity < alive)
        supply = (sup_supply){
            capacity, min_d(supply.rate, capacity / max_d(shortest_life(emitter), emitter->step))};
    // Children outlive the bursts that the host asked for.
    double gone = max_d(emitter->by_hand.most - emitter->unplanned, 0);
    for (sup_live_event *event = emitter->events; event < emitter->events + emitter->event_count;
         event++) {
        if (!event->target)
            continue;
        sup_supply now = supply_by(&event->def, supply, life, min_d(alive, capacity));
        now.burst += gone * (event->def.spawn.count + event->def.spawn.rate * life);
        event->target->spawned.burst += now.burst - event->supply.burst;
        event->target->spawned.rate += now.rate - event->supply.rate;
        event->supply = now;
    }
    return sup_emitter_fit(emitter, capacity, emitter->events, emitter->event_count, NULL, error);
}

sup_status sup_family_make_room(sup_live_emitter *emitter, sup_error *error) {
    for (sup_live_emitter *each = order_family(emitter); each; each = each->kin.next_ready)
        SUP_TRY(make_room(each, error));
    EACH_KIN (each, emitter)
        if (each->kin.waits_for)
            SUP_TRY(make_room(each, error));
    return SUP_OK;
}

sup_status sup_family_allow_burst(sup_live_emitter *emitter, uint32_t count, sup_error *error) {
    double room = (double)emitter->state.count + emitter->state.tally.asked, lately = 0;
    if (emitter->event_count > 0) {
        double *counts = emitter->by_hand.counts, span = sup_family_longest_life(emitter),
               passed = emitter_time(emitter) - emitter->by_hand.since;
        if (passed < 0 || passed > span) {
            counts[0] = passed < 0 || passed > 2 * span ? 0 : counts[1];
            counts[1] = 0;
            emitter->by_hand.since = emitter_time(emitter);
        }
        counts[1] += count;
        lately = counts[0] + counts[1];
    }
    if (room <= emitter->unplanned && lately <= emitter->by_hand.most)
        return SUP_OK;
    emitter->unplanned = max_d(emitter->unplanned, room);
    emitter->by_hand.most = max_d(emitter->by_hand.most, lately);
    return sup_family_make_room(emitter, error);
}
