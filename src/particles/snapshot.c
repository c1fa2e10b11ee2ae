#include "particles/snapshot.h"

static bool stream_behaviour(sup_stream *s, sup_behaviour *state) {
    sup_flight *flight = &state->flight;
    STREAM(s, state->launch);
    STREAM_FIELDS(s, flight->feels, flight->normal);
    STREAM_FIELDS(s, flight->scale, flight->turbulence);
    if (flight->feels & SUP_FEELS_EDDIES)
        STREAM(s, flight->eddies);
    STREAM(s, state->churn.has_begun);
    if (state->churn.has_begun) {
        STREAM(s, state->churn.rate);
        STREAM(s, state->churn.leads);
    }
    if (flight->feels & SUP_FEELS_GUSTS)
        STREAM(s, flight->wind);
    STREAM(s, state->def.region.center); // which follows the world's origin
    flight->def = &state->def;
    return sup_stream_params(s, &state->params);
}

static bool stream_events(sup_stream *s, sup_live_emitter *emitter) {
    for (uint32_t i = 0; i < emitter->event_count; i++)
        STREAM(s, emitter->events[i].supply); // which its target's `spawned` counts
    size_t start = sup_stream_begin_bound(s, emitter->event_version);
    if (!start)
        return true;
    for (uint32_t i = 0; i < emitter->event_count; i++)
        STREAM(s, emitter->events[i].def.zone.center); // which follows the world's origin
    sup_stream_end_bound(s, start);
    return false;
}

// In whole rows, since kernels must find numbers in the idle lanes.
static void stream_particles(sup_stream *s, sup_live_emitter *emitter) {
    const sup_swarm *swarm = &emitter->swarm;
    uint32_t count = round_up(emitter->state.count, SUP_LANES);
    uint64_t columns = 0;
    for (uint32_t column = SUP_MARKS; column < SUP_COLUMN_COUNT; column++)
        columns = 2 * columns + (swarm->indices[column] > 0); // which are in their order
    sup_stream_fixed(s, columns);
    for (size_t column = 0; count > 0 && column < swarm->width; column++)
        STREAM_ARRAY(s, swarm->words + column * swarm->stride, count);
    emitter->cleared = max_u(emitter->cleared, count);
}

bool sup_emitter_stream(sup_stream *s, sup_live_emitter *emitter) {
    sup_stream_fixed(s, emitter->key);
    sup_stream_fixed(s, emitter->state_count);
    sup_stream_fixed(s, emitter->event_count);
    sup_stream_fixed(s, emitter->spawners);
    STREAM_FIELDS(s, emitter->is_stirred, emitter->is_suspended);
    STREAM(s, emitter->capacity);
    STREAM(s, emitter->settled);
    STREAM_FIELDS(s, emitter->timing, emitter->state);
    STREAM_FIELDS(s, emitter->scale, emitter->was_spawned);
    STREAM_FIELDS(s, emitter->spawned, emitter->by_hand);
    stream_particles(s, emitter);
    bool differs = stream_events(s, emitter);
    for (uint32_t state = 0; state < emitter->state_count; state++)
        differs |= stream_behaviour(s, behaviour_of(emitter, state));
    if (differs) {
        emitter->is_tuned = false;
        emitter->has_keys = true; // until it is tuned
    }
    return differs;
}
