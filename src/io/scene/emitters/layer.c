#include "io/scene/emitters/layer.h"

#include "io/scene/emitters/birth_maps.h"
#include "io/scene/emitters/keys.h"
#include "io/scene/emitters/over_life.h"
#include "io/scene/emitters/render.h"
#include "io/scene/emitters/shape.h"
#include "io/scene/emitters/zones.h"
#include "io/scene/filters.h"
#include <math.h>
#include <string.h>

static bool is_word(const scene_value *value, const char *word) {
    return json_is_string(value->json) && strcmp(json_string_value(value->json), word) == 0;
}

static void read_plain(scene_draft *draft, const scene_value *value) {
    scene_draft_read(draft, value, sup_param_find(SUP_DEF_EMITTER, value->key)->name);
}

static void read_rate(scene_draft *draft, const scene_value *value) {
    scene_draft_read(draft, scene_read_birth_map(draft, value, &draft->def.maps.rate), "rate");
}

static void read_speed(scene_draft *draft, const scene_value *value) {
    scene_draft_read(draft, scene_read_birth_map(draft, value, &draft->def.maps.speed), "speed");
}

static void read_size(scene_draft *draft, const scene_value *value) {
    scene_read_over_life(draft, scene_read_birth_map(draft, value, &draft->def.maps.size), "size",
                         &draft->def.size);
}

static void read_color(scene_draft *draft, const scene_value *value) {
    scene_read_color_over_life(draft, scene_read_birth_map(draft, value, &draft->def.maps.color));
}

static void read_spin(scene_draft *draft, const scene_value *value) {
    scene_read_over_life(draft, value, "spin", &draft->def.spin);
}

static void read_alpha(scene_draft *draft, const scene_value *value) {
    scene_read_over_life(draft, value, "alpha", &draft->def.alpha);
}

// A range may reach below 0, as in imported effects.
static void read_life(scene_draft *draft, const scene_value *value) {
    scene_form form = scene_form_of(sup_param_find(SUP_DEF_EMITTER, "life"));
    form.range.min = 0;
    if (!json_is_number(value->json) ||
        scene_number(draft->loader->reader, value, form.range, &(double){0}))
        read_plain(draft, value);
}

static void read_bursts(scene_draft *draft, const scene_value *list) {
    scene_reader *reader = draft->loader->reader;
    uint32_t count = scene_list(reader, list);
    if (count > SUP_MAX_BURSTS) {
        scene_error(reader, list, "has %u bursts; the most is %u", count, SUP_MAX_BURSTS);
        return;
    }
    sup_burst *bursts = IO_ARENA_NEW(&reader->arena, sup_burst, count);
    for (uint32_t i = 0; i < count; i++) {
        const scene_value *item = &list->items[i];
        if (!scene_object(reader, item, "emitter.bursts"))
            continue;
        scene_number(reader, scene_member(item, "time"), (scene_range){0, IO_MAX_DURATION, "s"},
                     &bursts[i].time);
        scene_whole(reader, scene_require(reader, item, "count"), 0, SUP_MAX_PARTICLES,
                    &bursts[i].count);
    }
    draft->def.bursts = bursts;
    draft->def.burst_count = count;
}

static void read_duration(scene_draft *draft, const scene_value *value) {
    if (is_word(value, "forever"))
        draft->def.duration = INFINITY;
    else if (json_number_value(value->json) > 0)
        read_plain(draft, value);
    else
        scene_expected(draft->loader->reader, value, "a number of seconds above 0, or \"forever\"");
}

static void read_prewarm(scene_draft *draft, const scene_value *value) {
    if (json_is_boolean(value->json))
        draft->def.prewarm = json_is_true(value->json) ? INFINITY : 0;
    else if (json_is_number(value->json))
        read_plain(draft, value);
    else
        scene_expected(draft->loader->reader, value, "true, false or a number of seconds");
}

// A vector, or the word that switches `row` on in its place.
static void read_vector_or(scene_draft *draft, const scene_value *value, const char *word,
                           const char *row) {
    bool may_switch =
        !draft->named || (sup_param_find(SUP_DEF_EMITTER, row)->flags & SUP_PARAM_OF_STATE);
    if (!json_is_string(value->json))
        read_plain(draft, value);
    else if (!is_word(value, word))
        scene_expected(draft->loader->reader, value,
                       io_arena_print(&draft->loader->reader->arena, "[x, y, z] or \"%s\"", word));
    else if (!may_switch)
        scene_error(draft->loader->reader, value, "in a state it must be [x, y, z], not \"%s\"",
                    word);
    if (may_switch)
        scene_draft_switch(draft, row, is_word(value, word));
}

static void refuse_zero(scene_draft *draft, const scene_value *value) {
    bool is_zero = json_array_size(value->json) == 3;
    for (uint32_t i = 0; is_zero && i < value->count; i++)
        is_zero =
            json_is_number(value->items[i].json) && json_number_value(value->items[i].json) == 0;
    if (is_zero)
        scene_error(draft->loader->reader, value, "must point somewhere, and [0, 0, 0] does not");
}

static void read_direction(scene_draft *draft, const scene_value *value) {
    refuse_zero(draft, value);
    read_vector_or(draft, value, "outward", "outward");
}

static void read_axis(scene_draft *draft, const scene_value *value) {
    refuse_zero(draft, value);
    read_plain(draft, value);
}

static void read_spin_axis(scene_draft *draft, const scene_value *value) {
    read_vector_or(draft, value, "random", "random_spin_axis");
}

static void read_gravity(scene_draft *draft, const scene_value *value) {
    read_plain(draft, value);
    scene_draft_switch(draft, "has_gravity", true);
}

static void read_end_rotation(scene_draft *draft, const scene_value *value) {
    read_plain(draft, value);
    scene_draft_switch(draft, "has_end_rotation", true);
}

static void read_transform(scene_draft *draft, const scene_value *value) {
    scene_read_fixed_property(draft->loader->reader, value, &draft->def.transform);
}

// Three or four numbers turn the emitter, as they do a node. One or two are the particles' angle.
static void read_rotation(scene_draft *draft, const scene_value *value) {
    bool turns_emitter = !draft->named && json_array_size(value->json) > 2;
    (turns_emitter ? read_transform : read_plain)(draft, value);
}

static void read_turbulence(scene_draft *draft, const scene_value *value) {
    if (!json_is_object(value->json) || scene_member(value, "keys"))
        scene_draft_read(draft, value, "turbulence.strength");
    else if (scene_object(draft->loader->reader, value, "emitter.turbulence"))
        scene_draft_read_group(draft, value, "turbulence", IO_NAMES("strength", "size", "rate"));
}

// Sets `row` by true, false or an object of `format`, and returns whether it is such an object.
static bool read_switch(scene_draft *draft, const scene_value *value, const char *row,
                        const char *format) {
    scene_draft_switch(draft, row, !json_is_false(value->json));
    return !json_is_boolean(value->json) && scene_object(draft->loader->reader, value, format);
}

static void read_orbit(scene_draft *draft, const scene_value *value) {
    if (!read_switch(draft, value, "orbit.enabled", "emitter.orbit"))
        return;
    scene_draft_read(draft, scene_member(value, "speed"), "orbit.speed");
    scene_read_over_life(draft, scene_member(value, "radius"), "orbit.radius",
                         &draft->def.orbit.radius);
}

static void read_collide(scene_draft *draft, const scene_value *value) {
    if (read_switch(draft, value, "collide.enabled", "emitter.collide"))
        scene_draft_read_group(draft, value, "collide",
                               IO_NAMES("restitution", "friction", "radius"));
}

static void read_colliders(scene_draft *draft, const scene_value *value) {
    draft->def.colliders =
        scene_read_collider_list(draft->loader, value->parent, &draft->def.collider_count);
}

static void read_collides_with(scene_draft *draft, const scene_value *value) {
    scene_read_layers(draft->loader->reader, value->parent, &draft->def.collides_with);
}

// The keys that are more than a row of the table. The shape comes first, for the maps on it.
static const struct special_key {
    const char *name;
    scene_draft_reader *read;
    bool is_of_state;
} special_keys[] = {{"shape", scene_read_emitter_shape, false},
                    {"position", read_transform, false},
                    {"scale", read_transform, false},
                    {"rate", read_rate, false},
                    {"bursts", read_bursts, false},
                    {"duration", read_duration, false},
                    {"prewarm", read_prewarm, false},
                    {"colliders", read_colliders, false},
                    {"collides_with", read_collides_with, false},
                    {"life", read_life, true},
                    {"axis", read_axis, true},
                    {"speed", read_speed, true},
                    {"direction", read_direction, true},
                    {"gravity", read_gravity, true},
                    {"turbulence", read_turbulence, true},
                    {"orbit", read_orbit, true},
                    {"collide", read_collide, true},
                    {"region", scene_read_region, true},
                    {"rotation", read_rotation, true},
                    {"end_rotation", read_end_rotation, true},
                    {"spin_axis", read_spin_axis, true},
                    {"spin", read_spin, true},
                    {"size", read_size, true},
                    {"alpha", read_alpha, true},
                    {"color", read_color, true},
                    {"render", scene_read_render, true}};

enum { SPECIAL_KEYS = sizeof special_keys / sizeof *special_keys };

static bool is_plain(const scene_draft *draft, const char *key) {
    for (int i = 0; i < SPECIAL_KEYS; i++)
        if (strcmp(special_keys[i].name, key) == 0)
            return false;
    const sup_param *row = strchr(key, '.') ? NULL : sup_param_find(SUP_DEF_EMITTER, key);
    return row && io_emitter_key_of(row).key &&
           (!draft->named || (row->flags & SUP_PARAM_OF_STATE));
}

bool scene_read_layer(scene_draft *draft, const scene_value *object) {
    if (!scene_check_emitter_keys(draft->loader->reader, object, draft->named != NULL))
        return false;
    for (const struct special_key *key = special_keys; key < special_keys + SPECIAL_KEYS; key++) {
        const scene_value *value = scene_member(object, key->name);
        if (value && (key->is_of_state || !draft->named))
            key->read(draft, value);
    }
    for (const scene_value *item = object->items; item < object->items + object->count; item++)
        if (is_plain(draft, item->key))
            read_plain(draft, item);
    return true;
}
