// Warnings of emitters, states and events that can have no effect.
#include "io/scene/emitters/item.h"

#include "io/scene/idle.h"
#include <math.h>

static bool is_zero(const scene_value *value) {
    return json_is_number(value->json) && json_number_value(value->json) == 0;
}

// A bit for each state that a particle can be in.
static uint32_t find_reached_states(const scene_emitter_item *item) {
    uint32_t reached = 1;
    for (uint32_t round = 1; round < item->draft_count; round++)
        for (const scene_event *e = item->events; e < item->events + item->event_count; e++)
            if (e->event.goes && (e->event.states & reached))
                reached |= 1U << e->event.go;
    return reached;
}

static void review_states(scene_loader *loader, const scene_emitter_item *item) {
    uint32_t reached = find_reached_states(item), colliding = 0;
    for (uint32_t s = 0; s < item->draft_count; s++) {
        colliding |= (uint32_t)item->drafts[s]->def.collide.enabled << s;
        if (!(reached >> s & 1))
            scene_warn(loader->reader, item->drafts[s]->entry,
                       "no particle reaches this state; give an event \"go\": \"%s\"",
                       item->drafts[s]->entry->key);
    }
    for (uint32_t i = 0; i < item->event_count; i++) {
        const scene_event *e = &item->events[i];
        if (e->event.when != SUP_WHEN_COLLISION)
            continue;
        if (!(e->event.states & colliding))
            scene_warn(loader->reader, e->value,
                       "never happens: without \"collide\", particles pass through colliders");
        else if (loader->scene->collider_count == 0)
            scene_warn(loader->reader, e->value, "never happens: the scene has no \"colliders\"");
    }
    for (const char *const *key = IO_NAMES("colliders", "collides_with"); *key; key++)
        if (!colliding && scene_member(item->drafts[0]->entry, *key))
            scene_warn(loader->reader, scene_member(item->drafts[0]->entry, *key),
                       "changes nothing without \"collide\"");
}

static void review_life(scene_reader *reader, const scene_emitter_item *item) {
    const scene_draft *draft = item->drafts[0];
    float life = fmaxf(draft->def.life.min, draft->def.life.max);
    if (item->draft_count > 1 || scene_draft_has_keys(draft, "life"))
        return;
    if (life <= 0 && item->event_count == 0)
        scene_warn(reader, draft->entry, "never shows: its \"life\" is 0 or less");
    for (const scene_event *e = item->events; e < item->events + item->event_count; e++)
        if (e->event.when == SUP_WHEN_AGE && e->event.value > fmaxf(life, 0))
            scene_warn(reader, e->value, "never happens: \"life\" is %g s at most", life);
}

static void review_orbit(scene_reader *reader, const scene_emitter_item *item) {
    for (uint32_t s = 0; s < item->draft_count; s++)
        if (!item->drafts[s]->def.orbit.enabled)
            return;
    scene_warn_of_idle(reader, item->drafts[0]->entry,
                       IO_NAMES("speed", "inherit_velocity", "gravity_scale", "drag", "turbulence",
                                "radial_acceleration", "orbit_acceleration",
                                "tangential_acceleration", "normal_acceleration"),
                       "\"orbit\" takes the place of free motion");
    if (!scene_stays_zero(&item->drafts[0]->params, "gravity"))
        scene_warn_of_idle(reader, item->drafts[0]->entry, IO_NAMES("gravity"),
                           "\"orbit\" takes the place of free motion");
}

// An emitter's states take its keys, so these are idle only where it has none.
static void review_lone_state(scene_reader *reader, const scene_draft *draft) {
    const sup_emitter_def *def = &draft->def;
    const scene_value *entry = draft->entry;
    if (!def->orbit.enabled && !def->rotation_from_launch &&
        scene_stays_zero(&draft->params, "from.speed"))
        scene_warn_without(reader, entry, &draft->params, "speed",
                           IO_NAMES("direction", "spread", "aim_along_motion"));
    scene_warn_without(reader, entry, &draft->params, "turbulence.strength",
                       IO_NAMES("turbulence.size", "turbulence.rate"));
    if (def->render.as != SUP_AS_SPRITE && def->render.as != SUP_AS_TRIANGLE)
        scene_warn_of_idle(reader, entry, IO_NAMES("render.aspect"),
                           "it is for sprites and triangles");
    if (def->render.as != SUP_AS_STREAK)
        scene_warn_of_idle(reader, entry, IO_NAMES("render.stretch"), "it is for streaks");
}

// Why an emitter that nothing spawns into gives no birth, or null.
static const char *why_barren(const scene_draft *draft) {
    const sup_emitter_def *def = &draft->def;
    bool has_burst = false;
    for (uint32_t i = 0; i < def->burst_count; i++)
        has_burst |= def->bursts[i].count > 0;
    if (!def->emitting)
        return "\"emitting\" is false";
    if (has_burst)
        return NULL;
    if (!scene_draft_has_flow(draft))
        return "give it a \"rate\" or \"bursts\", or name it in a \"spawn\"";
    scene_draft at_rest = *draft;
    at_rest.def.rate_per_metre = 0;
    return draft->node == IO_NONE && !scene_draft_has_flow(&at_rest)
               ? "\"rate_per_metre\" needs a \"node\" that moves"
               : NULL;
}

static void review_spawned(scene_reader *reader, const scene_draft *draft, bool is_fed) {
    for (const char *const *key = IO_NAMES("rate", "rate_per_metre", "bursts"); *key; key++) {
        const scene_value *value = scene_member(draft->entry, *key);
        bool spreads_births = scene_member(value, "map") != NULL;
        if (value && !spreads_births && !is_zero(value) &&
            (value->count || !json_is_array(value->json)))
            scene_warn(
                reader, value,
                "changes nothing: an emitter that a \"spawn\" names does not emit by itself");
    }
    if (!is_fed)
        scene_warn(
            reader, draft->entry,
            "never emits: nor does any emitter that spawns into it; start them from one that "
            "no \"spawn\" names");
}

// Marks all that the items on the stack spawn into, at any remove.
static void mark_fed(const scene_emitter_items *list, uint32_t *stack, uint32_t count,
                     bool *is_fed) {
    while (count > 0) {
        const scene_emitter_item *item = &list->items[stack[--count]];
        for (uint32_t i = 0; i < item->event_count; i++) {
            uint32_t spawned = item->events[i].spawned;
            if (spawned != IO_NONE && !is_fed[spawned]) {
                is_fed[spawned] = true;
                stack[count++] = spawned;
            }
        }
    }
}

static void review_loop(scene_loader *loader, const scene_emitter_item *item) {
    sup_emitter_stats stats = {.size = sizeof stats};
    if (loader->forecast.duration > 0 &&
        sup_emitter_get_stats(loader->scene->world, item->handle, &stats, NULL) == SUP_OK &&
        stats.longest_life > IO_MAX_LOOP_LIFE)
        scene_warn(loader->reader, item->drafts[0]->entry,
                   "the loop may have a seam: its particles, with all that they spawn, may last "
                   "longer than the %g s that are run before it",
                   IO_MAX_LOOP_LIFE);
}

void scene_review_emitters(const scene_emitter_items *list) {
    scene_loader *loader = list->loader;
    io_arena *arena = &loader->reader->arena;
    uint32_t *sources = IO_ARENA_NEW(arena, uint32_t, list->count), count = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (!list->items[i].is_spawned)
            sources[count++] = i;
    bool *is_fed = IO_ARENA_NEW(arena, bool, list->count);
    mark_fed(list, sources, count, is_fed);

    for (uint32_t i = 0; i < list->count; i++) {
        const scene_draft *draft = list->items[i].drafts[0];
        review_states(loader, &list->items[i]);
        review_life(loader->reader, &list->items[i]);
        review_orbit(loader->reader, &list->items[i]);
        if (list->items[i].draft_count == 1)
            review_lone_state(loader->reader, draft);
        if (list->items[i].is_spawned)
            review_spawned(loader->reader, draft, is_fed[i]);
        else if (why_barren(draft))
            scene_warn(loader->reader, draft->entry, "never emits: %s", why_barren(draft));
        else
            review_loop(loader, &list->items[i]);
    }
}
