#include "io/scene/format/describe.h"

#include "io/scene/emitters/keys.h"
#include "io/scene/format/tables.h"
#include <stdlib.h>
#include <string.h>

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
    size_t listed = scene_count_listed(object), count = listed;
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
