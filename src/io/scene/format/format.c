// Finds objects in the tables, and joins their keys with the rows of the parameter tables.
#include "io/scene/format/tables.h"

#include "io/scene/emitters/keys.h"
#include <stdlib.h>
#include <string.h>

// clang-format off
const scene_type *const scene_sections[] = {
    &scene_top_format, &scene_keys_format, &scene_mapped_format, &scene_map_format,
    &scene_node_format, &scene_path_format, &scene_clip_format, &scene_mesh_format,
    &scene_collider_format, &scene_fit_format,
    &scene_body_format, &scene_rest_shape_format, &scene_connector_format, &scene_inertia_format,
    &scene_chain_format, &scene_vrm_chain_format, &scene_jiggle_format, &scene_deformer_format,
    &scene_emitter_format, &scene_emitter_shape_format, &scene_render_format, &scene_region_format,
    &scene_state_format, &scene_event_format, &scene_zone_format, NULL};
// clang-format on

const scene_type *scene_object_in(const scene_type *type) {
    if (!type || type->kind == SCENE_OBJECT)
        return type;
    const scene_type *found = type->kind == SCENE_LIST ? scene_object_in(type->item) : NULL;
    for (size_t i = 0; !found && type->kind == SCENE_EITHER && type->parts[i]; i++)
        found = scene_object_in(type->parts[i]);
    return found;
}

static bool starts_path(const char *name, const char *path) {
    size_t length = strcspn(path, ".");
    return strncmp(name, path, length) == 0 && !name[length];
}

const scene_type *scene_format_of(const char *path) {
    const scene_type *const *section = scene_sections;
    while (!starts_path((*section)->name, path))
        section++;
    const scene_type *object = scene_object_in(*section);
    for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.')) {
        const scene_key *key = object->keys;
        while (!starts_path(key->name, dot + 1))
            key++;
        object = scene_object_in(key->type ? key->type : key->also);
    }
    return object;
}

// What `object` calls a row of its def, or null if it does not have that row.
static const char *name_of_row(const scene_type *object, const sup_param *row) {
    size_t length = strlen(object->prefix);
    if (strncmp(row->name, object->prefix, length) != 0 || strchr(row->name + length, '.') ||
        (object->is_state && !(row->flags & SUP_PARAM_OF_STATE)) ||
        (object->def == SUP_DEF_EMITTER && !io_emitter_key_of(row).key))
        return NULL;
    return row->name + length;
}

static const sup_param *row_at(const scene_type *object, uint32_t index) {
    return object->prefix ? sup_param_at(object->def, index) : NULL;
}

static size_t count_listed(const scene_type *object) {
    size_t count = 0;
    while (object->keys && object->keys[count].name)
        count++;
    return count;
}

const char **scene_key_names(io_arena *arena, const scene_type *object) {
    size_t count = count_listed(object);
    uint32_t rows = 0;
    while (row_at(object, rows))
        rows++;
    const char **names = IO_ARENA_NEW(arena, const char *, count + rows + 1);
    for (size_t i = 0; i < count; i++)
        names[i] = object->keys[i].name;
    for (uint32_t i = 0; i < rows; i++) {
        const char *name = name_of_row(object, row_at(object, i));
        if (name && io_find_name(names, name) < 0)
            names[count++] = name;
    }
    return names;
}

const char *const *scene_words(io_arena *arena, const scene_type *type) {
    if (type->words)
        return type->words;
    int count = 0;
    while (type->word_at(count))
        count++;
    const char **words = IO_ARENA_NEW(arena, const char *, count + 1);
    for (int i = 0; i < count; i++)
        words[i] = type->word_at(i);
    return words;
}

const char *scene_unit_of(const scene_type *type) {
    if (type->kind == SCENE_PAIR)
        return scene_unit_of(type->parts[1]);
    const char *unit = type->item ? scene_unit_of(type->item) : type->unit ? type->unit : "";
    for (size_t i = 0; !*unit && type->kind == SCENE_EITHER && type->parts[i]; i++)
        unit = scene_unit_of(type->parts[i]);
    return unit;
}

const char *scene_limit_text(io_arena *arena, double number) {
    const char *text = io_arena_print(arena, "%.0e", number);
    bool is_round = fabs(number) >= 1e6 && strtof(text, NULL) == (float)number;
    if (number == floor(number) && fabs(number) < 1e10 && !is_round)
        return io_arena_print(arena, "%.0f", number);
    for (int digits = 1; digits == 1 || strtof(text, NULL) != (float)number; digits++)
        text = io_arena_print(arena, "%.*g", digits, number);
    const char *e = strchr(text, 'e');
    return e ? io_arena_print(arena, "%.*se%ld", (int)(e - text), text, strtol(e + 1, NULL, 10))
             : text;
}

static const scene_type *keep(io_arena *arena, scene_type type) {
    return io_arena_copy(arena, &type, 1, sizeof type);
}

static const scene_type *join(io_arena *arena, scene_type_kind kind, const scene_type *first,
                              const scene_type *second) {
    const scene_type *parts[] = {first, second, NULL};
    return keep(arena, (scene_type){kind, .parts = io_arena_copy(arena, parts, 1, sizeof parts)});
}

// The tables write one unit in two ways.
static const char *spell_unit(io_arena *arena, const char *unit) {
    size_t length = strlen("°");
    return strncmp(unit, "°", length) == 0 ? io_arena_print(arena, "degrees%s", unit + length)
                                           : unit;
}

// What scene_read_as_param() reads.
static const scene_type *type_of_row(io_arena *arena, const sup_param *row) {
    if (row->type == SUP_PARAM_BOOL)
        return keep(arena, (scene_type){.kind = SCENE_BOOLEAN});
    if (row->type == SUP_PARAM_ENUM)
        return keep(arena, (scene_type){SCENE_WORDS, .words = row->choices});
    bool is_range = row->type == SUP_PARAM_RANGE, is_vector = row->type == SUP_PARAM_VEC3;
    const scene_type *type =
        keep(arena, (scene_type){SCENE_NUMBERS, .min = row->min, .max = row->max,
                                 .unit = spell_unit(arena, row->unit),
                                 .width = is_vector ? 3 : 1U + is_range,
                                 .is_whole = row->type == SUP_PARAM_UINT,
                                 .spreads = is_range || (is_vector && row->min >= 0),
                                 .label = is_range ? "`[min, max]`" : NULL});
    static const char *const automatic[] = {"auto", NULL};
    if (row->flags & SUP_PARAM_ZERO_AUTO)
        return join(arena, SCENE_EITHER, type,
                    keep(arena, (scene_type){SCENE_WORDS, .words = automatic}));
    if (row->flags & SUP_PARAM_KEYED)
        type =
            join(arena, SCENE_EITHER, type, keep(arena, (scene_type){SCENE_KEYED, .item = type}));
    if (row->flags & SUP_PARAM_MAPPED)
        type = join(arena, SCENE_EITHER, type,
                    keep(arena, (scene_type){SCENE_MAPPED, .item = type, .min = row->min,
                                             .from_one = row->flags & SUP_PARAM_FROM_ONE}));
    return type;
}

static const char *initial_of_row(io_arena *arena, const sup_param *row) {
    const float *value = row->initial;
    const char *first = scene_limit_text(arena, value[0]);
    if (row->type == SUP_PARAM_VEC3)
        return io_arena_print(arena, "[%s, %s, %s]", first, scene_limit_text(arena, value[1]),
                              scene_limit_text(arena, value[2]));
    if (row->type == SUP_PARAM_RANGE && value[0] != value[1])
        return io_arena_print(arena, "[%s, %s]", first, scene_limit_text(arena, value[1]));
    if (row->type == SUP_PARAM_ENUM)
        return io_arena_print(arena, "\"%s\"", row->choices[(int)value[0]]);
    if (row->type == SUP_PARAM_BOOL)
        return value[0] != 0 ? "true" : "false";
    return (row->flags & SUP_PARAM_ZERO_AUTO) && value[0] == 0 ? "\"auto\"" : first;
}

static void fill_from_row(io_arena *arena, sup_def_kind def, const sup_param *row, scene_key *key) {
    if (!key->type)
        key->type = type_of_row(arena, row);
    if (key->also)
        key->type = join(arena, SCENE_EITHER, key->type, key->also);
    if (!key->help && def == SUP_DEF_EMITTER)
        key->help = io_emitter_key_of(row).note;
    if (!key->help)
        key->help = row->help;
    key->is_live = row->flags & SUP_PARAM_LIVE;
    if (key->initial || key->otherwise || key->need == SCENE_REQUIRED)
        return;
    if (row->flags & SUP_PARAM_PRESET)
        key->otherwise = def == SUP_DEF_CHAIN ? "by preset" : "by material";
    else if (isinf(row->initial[0]))
        key->otherwise = "no limit";
    else
        key->initial = initial_of_row(arena, row);
}

scene_key scene_describe_row(io_arena *arena, const sup_param *row) {
    scene_key key = {.name = row->name};
    fill_from_row(arena, SUP_DEF_WORLD, row, &key);
    return key;
}

static scene_key *describe_object(io_arena *arena, const scene_type *object) {
    const char **names = scene_key_names(arena, object);
    size_t listed = count_listed(object), count = listed;
    while (names[count])
        count++;
    scene_key *keys = IO_ARENA_NEW(arena, scene_key, count + 1);
    for (size_t i = 0; i < count; i++) {
        scene_key *key = &keys[i];
        *key = i < listed ? object->keys[i] : (scene_key){.name = names[i]};
        if (!key->row && object->prefix) {
            key->def = object->def;
            key->row = io_arena_print(arena, "%s%s", object->prefix, key->name);
        }
        const sup_param *row = key->row ? sup_param_find(key->def, key->row) : NULL;
        if (row)
            fill_from_row(arena, key->def, row, key);
        if (object->is_state) {
            key->initial = NULL;
            key->otherwise = "the emitter's";
        }
    }
    return keys;
}

const scene_key *scene_describe_keys(io_arena *arena, const scene_type *type) {
    if (type->kind == SCENE_OBJECT)
        return describe_object(arena, type);
    if (type->kind == SCENE_KEYED) {
        scene_key *keys = describe_object(arena, &scene_keys_format);
        scene_type list = *scene_keys_format.keys[0].type;
        list.item = join(arena, SCENE_PAIR, list.item->parts[0], type->item);
        keys[0].type = keep(arena, list);
        return keys;
    }
    scene_key *keys = describe_object(arena, &scene_mapped_format), *from = keys, *to = keys + 1;
    from->type = to->type = type->item;
    from->otherwise = NULL;
    if (type->min > 0)
        from->need = SCENE_REQUIRED;
    else
        from->initial = type->from_one ? "1" : "0";
    return keys;
}
