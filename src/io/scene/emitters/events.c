// An emitter's `states` and `events`.
#include "io/scene/emitters/item.h"

#include "io/scene/emitters/layer.h"
#include "io/scene/emitters/zones.h"
#include "io/support/spelling.h"
#include <string.h>

// In the order of sup_particle_test.
static const char *const tests[] = {"death",     "age",    "speed_above", "speed_below",
                                    "collision", "inside", "outside",     NULL};

static void read_place_test(scene_reader *reader, const scene_value *value,
                            sup_particle_event *event) {
    if (json_is_false(value->json))
        event->when = event->when == SUP_WHEN_INSIDE ? SUP_WHEN_OUTSIDE : SUP_WHEN_INSIDE;
    else if (!json_is_true(value->json))
        scene_read_zone(reader, value, &event->zone);
}

static void read_when(scene_reader *reader, const scene_value *value, sup_particle_event *event) {
    if (value && json_is_string(value->json)) {
        int test = io_find_name(tests, json_string_value(value->json));
        if (test == SUP_WHEN_DEATH || test == SUP_WHEN_COLLISION)
            event->when = (sup_particle_test)test;
        else
            scene_expected(reader, value,
                           "\"death\", \"collision\" or a test such as {\"age\": 1}");
        return;
    }
    int test = 0;
    const scene_value *member = scene_object(reader, value, "event.when")
                                    ? scene_one_of(reader, value, tests, &test)
                                    : NULL;
    if (!member)
        return;
    event->when = (sup_particle_test)test;
    if (test == SUP_WHEN_INSIDE || test == SUP_WHEN_OUTSIDE)
        read_place_test(reader, member, event);
    else if (test != SUP_WHEN_DEATH && test != SUP_WHEN_COLLISION)
        scene_floats(reader, member,
                     (scene_form){1, {0, 1e6, test == SUP_WHEN_AGE ? "s" : "m/s"}, false},
                     &event->value);
    else if (test == SUP_WHEN_COLLISION && json_is_string(member->json))
        scene_error(reader, member,
                    "must be true; the emitter's \"colliders\" names what it meets");
    else if (!json_is_true(member->json) && !(json_is_object(member->json) && member->count == 0))
        scene_expected(reader, member, "true");
}

static void read_share(scene_reader *reader, const scene_value *value, scene_range range,
                       float *share) {
    if (value && json_is_boolean(value->json))
        *share = json_is_true(value->json);
    else
        scene_floats(reader, value, (scene_form){1, range, false}, share);
}

static uint32_t find_item(const scene_emitter_items *list, const scene_value *value) {
    const char *name = scene_string(list->loader->reader, value);
    const json_t *index = name ? io_get_named(list->indices, name) : NULL;
    if (name && !index)
        scene_check_in_set(list->loader->reader, value, "emitter", json_incref(list->indices));
    return index ? (uint32_t)json_integer_value(index) : IO_NONE;
}

static void read_spawn(const scene_emitter_items *list, const scene_value *value,
                       scene_event *result) {
    scene_reader *reader = list->loader->reader;
    sup_particle_event *event = &result->event;
    if (!scene_object(reader, value, "event.spawn"))
        return;
    result->spawned = find_item(list, scene_require(reader, value, "emitter"));
    const scene_value *count = scene_member(value, "count"), *rate = scene_member(value, "rate");
    if (count && rate)
        scene_error(reader, rate, "give either \"count\" or \"rate\"; two events can do both");
    event->spawn.count = !rate;
    scene_whole(reader, count, 0, SUP_MAX_PARTICLES, &event->spawn.count);
    scene_floats(reader, rate, (scene_form){1, {0, 1e6, "a second"}, false}, &event->spawn.rate);
    const scene_value *inherit = scene_member(value, "inherit");
    scene_object(reader, inherit, "event.spawn.inherit");
    read_share(reader, scene_member(inherit, "velocity"), (scene_range){-100, 100, ""},
               &event->spawn.inherit_velocity);
    read_share(reader, scene_member(inherit, "color"), SCENE_FRACTIONS,
               &event->spawn.inherit_color);
}

static void read_go(scene_reader *reader, const scene_emitter_item *item, const scene_value *value,
                    sup_particle_event *event) {
    const char *name = json_string_value(value->json);
    if (!name) {
        scene_expected(reader, value, "the name of a state");
        return;
    }
    const char *names[SUP_MAX_PARTICLE_STATES + 1] = {0};
    for (uint32_t s = 1; s < item->draft_count; s++)
        names[s - 1] = item->drafts[s]->entry->key;
    names[item->draft_count - 1] = item->name; // last, so that a state may share it
    int index = *name ? io_find_name(names, name) : (int)item->draft_count - 1;
    if (index < 0 && item->draft_count == 1) {
        scene_error(reader, value, "there is no state called \"%s\"; the emitter has no \"states\"",
                    name);
        return;
    }
    if (index < 0) {
        scene_unknown(reader, value, "state", name, names);
        return;
    }
    event->goes = true;
    event->go = (uint32_t)(index + 1) % item->draft_count;
    const scene_value *life =
        event->go ? scene_member(item->drafts[event->go]->entry, "life") : NULL;
    if (event->when == SUP_WHEN_DEATH && !life)
        scene_error(reader, value, "at death it can go only to a state that has a \"life\"");
}

static bool has_region(const scene_emitter_item *item, uint32_t states) {
    for (uint32_t s = 0; s < item->draft_count; s++)
        if ((states >> s & 1) && item->drafts[s]->def.region.kind != SUP_ZONE_NONE)
            return true;
    return false;
}

static scene_event read_event(const scene_emitter_items *list, const scene_emitter_item *item,
                              const scene_value *value, uint32_t states) {
    scene_reader *reader = list->loader->reader;
    scene_event result = {.event.states = states, .value = value, .spawned = IO_NONE};
    sup_particle_event *event = &result.event;
    size_t errors = reader->error_count;
    if (!scene_object(reader, value, "event"))
        return result;
    const scene_value *go = scene_member(value, "go");
    bool is_trail = value->count == 1 && scene_member(scene_member(value, "spawn"), "rate");
    const scene_value *when = is_trail ? NULL : scene_require(reader, value, "when");
    event->when = SUP_WHEN_AGE; // from birth; and after an error, `go` adds no second one
    read_when(reader, when, event);
    bool tests_place = event->when == SUP_WHEN_INSIDE || event->when == SUP_WHEN_OUTSIDE;
    if (tests_place && event->zone.kind == SUP_ZONE_NONE && !has_region(item, states))
        scene_error(reader, when,
                    "there is no \"region\" to test; give one, or a \"polygon\", \"box\" or "
                    "\"sphere\" here");
    if (go)
        read_go(reader, item, go, event);
    read_spawn(list, scene_member(value, "spawn"), &result);
    scene_bool(reader, scene_member(value, "kill"), &event->kill);
    if (reader->error_count == errors && value->count == 1 && !is_trail)
        scene_error(reader, value, "needs something to do: \"go\", \"spawn\" or \"kill\"");
    return result;
}

static const scene_value *events_of(const scene_emitter_item *item, uint32_t state) {
    return scene_member(item->drafts[state]->entry, "events");
}

// A state that only other states lead to is further on, and the emitter's `go` would send it back.
static void narrow_inherited_moves(scene_emitter_item *item) {
    uint32_t near = 1;
    for (const scene_event *e = item->events; e < item->events + item->event_count; e++)
        if (e->event.goes && (e->event.states & 1))
            near |= 1U << e->event.go;
    for (scene_event *e = item->events; e < item->events + item->event_count; e++)
        if (e->event.goes && (e->event.states & 1))
            e->event.states &= near;
}

static void read_events(const scene_emitter_items *list, scene_emitter_item *item) {
    scene_reader *reader = list->loader->reader;
    uint32_t heirs = 1, total = 0; // the states that keep the emitter's events
    for (uint32_t s = 0; s < item->draft_count; s++) {
        heirs |= (uint32_t)!events_of(item, s) << s;
        total += scene_list(reader, events_of(item, s));
    }
    item->has_events = events_of(item, 0) != NULL;
    if (total > SUP_MAX_PARTICLE_EVENTS) {
        scene_error(reader, item->drafts[0]->entry,
                    "has %u events, with those of its states; the most is %u", total,
                    SUP_MAX_PARTICLE_EVENTS);
        return;
    }
    item->events = IO_ARENA_NEW(&reader->arena, scene_event, total);
    for (uint32_t s = 0; s < item->draft_count; s++) {
        const scene_value *events = events_of(item, s);
        for (size_t i = 0; events && i < json_array_size(events->json); i++)
            item->events[item->event_count++] =
                read_event(list, item, &events->items[i], s == 0 ? heirs : 1U << s);
    }
    narrow_inherited_moves(item);
}

static void read_state(scene_emitter_item *item, const scene_value *value) {
    scene_draft *draft = scene_new_state_draft(item->drafts[0], value);
    if (!*value->key)
        scene_error(draft->loader->reader, value,
                    "a state needs a name; \"\" is the emitter's own");
    scene_read_layer(draft, value);
    scene_finish_draft(draft);
    item->drafts[item->draft_count++] = draft;
}

void scene_read_states(const scene_emitter_items *list, scene_emitter_item *item) {
    scene_reader *reader = list->loader->reader;
    const scene_value *states = scene_member(item->drafts[0]->entry, "states");
    if (states && !json_is_object(states->json)) {
        scene_expected(reader, states, "an object, as {\"NAME\": {...}}");
        return;
    }
    if (states && states->count >= SUP_MAX_PARTICLE_STATES) {
        scene_error(reader, states, "has %u states; the most is %u", states->count,
                    SUP_MAX_PARTICLE_STATES - 1);
        return;
    }
    for (uint32_t i = 0; states && i < states->count; i++)
        read_state(item, &states->items[i]);
    read_events(list, item);
}
