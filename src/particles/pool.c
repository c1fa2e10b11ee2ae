// Gives an emitter's pool its size and its columns.
#include "core/error.h"
#include "particles/family.h"
#include "particles/source.h"
#include <string.h>

#define COLUMN(column) (1U << (column))
#define COLUMNS_3(column) (7U << (column))

static uint32_t columns_for_events(const sup_live_emitter *emitter, const sup_live_event *events,
                                   uint32_t count) {
    bool collides = emitter->own.def.collide.enabled || emitter->state_count > 1;
    uint32_t columns = count ? COLUMN(SUP_MARKS) | COLUMN(SUP_SEEN) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const sup_particle_event *event = &events[i].def;
        bool looks_back = event->when == SUP_WHEN_AGE || event->spawn.rate > 0;
        if (event->when == SUP_WHEN_COLLISION || (collides && looks_back))
            columns |= COLUMN(SUP_HIT_AGE) | COLUMNS_3(SUP_HIT);
    }
    return columns;
}

static uint32_t columns_for_def(const sup_live_emitter *emitter) {
    const sup_emitter_def *def = &emitter->own.def;
    uint32_t columns = (def->rotation_from_launch ? COLUMN(SUP_TURNED) : 0) |
                       (def->center == SUP_CENTER_BIRTH ? COLUMNS_3(SUP_HOME) : 0) |
                       (source_maps(emitter->source, SUP_MAPS_SIZE) ? COLUMN(SUP_WEIGHT) : 0) |
                       (source_maps(emitter->source, SUP_MAPS_COLOR) ? COLUMNS_3(SUP_TINT) : 0);
    if (emitter->state_count > 1)
        columns |= COLUMN(SUP_MARKS) | COLUMN(SUP_ENTERED) | COLUMN(SUP_LIVED) | COLUMN(SUP_TURNED);
    for (uint32_t s = 0; s < emitter->state_count; s++) {
        def = &behaviour_of(emitter, s)->def;
        columns |= (def->orbit.enabled ? COLUMN(SUP_HEADING) | COLUMNS_3(SUP_HOME) : 0) |
                   (def->render.as == SUP_AS_RIBBON ? COLUMN(SUP_STRAND) : 0);
    }
    return columns;
}

static void move_in(const sup_swarm *to, const sup_swarm *from, uint32_t count) {
    for (uint32_t column = 0; count > 0 && column < SUP_COLUMN_COUNT; column++) {
        if (!swarm_has(to, column))
            continue;
        sup_word *words = swarm_column(to, column);
        if (swarm_has(from, column) || column == SUP_SEEN)
            memcpy(words, swarm_column(from, swarm_has(from, column) ? column : SUP_AGE),
                   count * sizeof *words);
        else
            for (uint32_t i = 0; i < count; i++)
                words[i].f = column >= SUP_TINT ? 1 : 0;
    }
}

sup_status sup_emitter_fit(sup_live_emitter *emitter, uint32_t capacity,
                           const sup_live_event *events, uint32_t event_count,
                           const sup_particle_event *spawner, sup_error *error) {
    const sup_swarm *old = &emitter->swarm;
    uint32_t wanted = columns_for_def(emitter) | columns_for_events(emitter, events, event_count);
    if (spawner)
        wanted |=
            COLUMNS_3(SUP_HOME) | (spawner->spawn.inherit_color > 0 ? COLUMNS_3(SUP_TINT) : 0);
    sup_swarm swarm = {.width = SUP_MARKS};
    for (uint32_t column = SUP_MARKS; column < SUP_COLUMN_COUNT; column++)
        if (wanted >> column & 1 || swarm_has(old, column))
            swarm.indices[column] = swarm.width++;
    capacity = max_u(capacity, emitter->capacity);
    if (capacity <= old->stride && swarm.width == old->width) {
        emitter->capacity = capacity;
        return SUP_OK;
    }
    // Half as much again, so that a rate that rises in every frame seldom moves the pool. An odd
    // number of cache lines keeps the columns out of each other's cache sets.
    swarm.stride =
        capacity > old->stride ? max_u(capacity, old->stride + old->stride / 2) : old->stride;
    swarm.stride = round_up(swarm.stride, SUP_LANES) | SUP_LANES;
    sup_pool pool = sup_pool_make(&emitter->pool.allocator);
    swarm.words = sup_pool_take_scratch(&pool, swarm.stride, swarm.width * sizeof(sup_word));
    sup_picks *deaths = NULL;
    if (swarm.stride > SUP_BLOCK)
        deaths = sup_pool_take_scratch(&pool, swarm.stride / SUP_BLOCK + 1, sizeof *deaths);
    if (pool.failed) {
        sup_pool_free(&pool);
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_MEMORY, "out of memory for %u particles", capacity);
    }
    move_in(&swarm, old, emitter->cleared);
    sup_pool_free(&emitter->swarm_pool);
    emitter->swarm_pool = pool;
    emitter->swarm = swarm;
    emitter->deaths = deaths;
    emitter->capacity = capacity;
    return SUP_OK;
}
