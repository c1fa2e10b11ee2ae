#include "particles/schedule.h"

#include "core/cycle.h"

#define BURST_SLACK 1e-3 // of a step: a burst at 0.1 s has happened by the step at 0.1 s

enum { BY_TIME, BY_DISTANCE, BY_HAND, BY_BURST }; // sources of seeds

void sup_schedule_plan(sup_live_emitter *emitter, float longest_life) {
    const sup_emitter_def *def = &emitter->own.def;
    sup_timing *timing = &emitter->timing;
    timing->zero = (double)emitter->made_at * emitter->step + def->start;
    timing->period = emitter_period(def);
    timing->until = def->loop ? INFINITY : def->duration;
    // Births from longer ago than a life before it was made would never show. A keyed rate counts
    // its births from the start of a period.
    double prewarm = min_d(def->prewarm, def->start + min_d(longest_life, SUP_LONGEST_PREWARM));
    if (timing->period > 0 && timing->period <= SUP_LONGEST_PREWARM)
        prewarm = ceil(prewarm / timing->period) * timing->period;
    timing->earliest = -prewarm;
}

// The part of a leg that lies in one period, in seconds from the start of that.
typedef struct stint {
    const sup_live_emitter *emitter;
    double from, to;
    double earliest;
    sup_run_visitor *visit;
    void *user;
} stint;

// Births fall halfway between whole numbers of them, so that no count hangs on a rounding.
static void flow(const stint *s, double from, double to, double rate, double *due,
                 uint32_t source) {
    double before = *due, after = *due = before + rate * (to - from);
    double first = floor(before + 0.5), count = floor(after + 0.5) - first;
    if (count > 0)
        s->visit(s->user, &(sup_run){count, first, from - s->from + (first + 0.5 - before) / rate,
                                     1 / rate, seed_of(s->emitter->key, source)});
}

static uint32_t first_burst_after(const sup_emitter_def *def, double time) {
    uint32_t low = 0, high = def->burst_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (def->bursts[middle].time > time)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// Rounded up, so that a lone rocket is still launched.
static double thinned(const sup_emitter_def *def, uint32_t count) {
    return def->detail < 1 ? ceil(count * (def->detail * (1 - 1e-7))) : count;
}

static void play_bursts(const stint *s) {
    const sup_emitter_def *def = &s->emitter->own.def;
    double slack = BURST_SLACK * s->emitter->step, cycle = s->emitter->timing.cycle,
           period = s->emitter->timing.period;
    double from = max_d(s->from + slack, s->earliest - slack), to = s->to + slack;
    if (period > 0) {
        from = max_d(from, -slack);
        to = min_d(to, period - slack);
    }
    // The last burst of a cycle may be at the very start of the next.
    int64_t first = cycle > 0 ? (int64_t)floor(from / cycle) - 1 : 0,
            last = cycle > 0 ? (int64_t)floor(to / cycle) : 0;
    for (int64_t round = first; round <= last; round++) {
        double start = (double)round * cycle;
        if (round < 0 && s->earliest == 0 && period == 0)
            continue;
        for (uint32_t i = first_burst_after(def, from - start);
             i < def->burst_count && def->bursts[i].time <= to - start; i++) {
            uint32_t source = seed_of(seed_of(s->emitter->key, BY_BURST + i), (uint32_t)round);
            double time = min_d(start + def->bursts[i].time, s->to) - s->from;
            s->visit(s->user, &(sup_run){thinned(def, def->bursts[i].count), 0, time, 0, source});
        }
    }
}

static void play_stint(const stint *s, sup_birth_tally *tally, double period, float distance) {
    const sup_timing *timing = &s->emitter->timing;
    double from = max_d(s->from, s->earliest), to = min_d(s->to, timing->until);
    if (timing->period > 0) {
        from = max_d(from, 0);
        to = min_d(to, timing->period);
    }
    if (timing->period > 0 && from < to && period != tally->period) {
        tally->period = period;
        tally->by_time = timing->rate * from;
        tally->by_distance = 0;
    }
    if (from < to)
        flow(s, from, to, timing->rate, &tally->by_time, BY_TIME);
    if (timing->is_steady)
        return;
    double per_metre = (double)s->emitter->own.def.rate_per_metre * s->emitter->own.def.detail;
    if (from < to && distance > 0)
        flow(s, from, to, per_metre * distance / (s->to - s->from), &tally->by_distance,
             BY_DISTANCE);
    if (s->emitter->own.def.burst_count > 0)
        play_bursts(s);
}

sup_run sup_schedule_take_asked(const sup_live_emitter *emitter, sup_birth_tally *tally) {
    sup_run run = {tally->asked,
                   .source = seed_of(seed_of(emitter->key, BY_HAND), tally->askings++)};
    tally->asked = 0;
    return run;
}

void sup_schedule_play(const sup_live_emitter *emitter, sup_birth_tally *tally, double from,
                       double to, float distance, sup_run_visitor *visit, void *user) {
    const sup_timing *timing = &emitter->timing;
    if (tally->asked > 0) {
        sup_run run = sup_schedule_take_asked(emitter, tally);
        visit(user, &run);
    }
    if (!timing->emits)
        return;
    from -= timing->zero;
    to -= timing->zero;
    if (timing->period == 0) {
        play_stint(&(stint){emitter, from, to, timing->earliest, visit, user}, tally, 0, distance);
        return;
    }
    int64_t last = (int64_t)floor((to + BURST_SLACK * emitter->step) / timing->period);
    for (int64_t period = (int64_t)floor(from / timing->period); period <= last; period++) {
        double start = (double)period * timing->period;
        play_stint(
            &(stint){emitter, from - start, to - start, timing->earliest - start, visit, user},
            tally, (double)period, distance);
    }
}

bool sup_schedule_has_more(const sup_live_emitter *emitter) {
    const sup_emitter_def *def = &emitter->own.def;
    const sup_timing *timing = &emitter->timing;
    double now = emitter_time(emitter) - timing->zero + BURST_SLACK * emitter->step;
    bool repeats = def->loop || timing->period > 0;
    bool flows = timing->rate > 0 || (def->detail == 0 && def->rate > 0) ||
                 def->rate_per_metre > 0 ||
                 sup_driven_find(&emitter->own.params, offsetof(sup_emitter_def, rate));
    bool bursts =
        def->burst_count > 0 && (repeats || first_burst_after(def, now) < def->burst_count);
    return emitter->state.tally.asked > 0 ||
           (timing->emits && (bursts || (flows && (repeats || now < timing->until))));
}
