// Writes the scene's format as a JSON Schema. Draft 7 is the one that most editors know in full.
#include "cli/manual.h"

#include "cli/key_text.h"
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

typedef struct writer {
    io_arena arena;
    json_t *definitions;
} writer;

static json_t *schema_of(writer *w, const scene_type *type);

static json_t *parse(const char *text) {
    return json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
}

static void set_limit(json_t *schema, const char *keyword, double limit, double none) {
    if (limit != none)
        json_object_set_new(schema, keyword, json_real(limit));
}

static json_t *either(json_t *first, json_t *second) {
    return json_pack("{s:[o, o]}", "anyOf", first, second);
}

static json_t *list_schema(json_t *items, double fewest, double most) {
    json_t *schema = json_pack("{s:s, s:o}", "type", "array", "items", items);
    set_limit(schema, "minItems", fewest, 0);
    set_limit(schema, "maxItems", most, INFINITY);
    return schema;
}

static json_t *numbers_schema(const scene_type *type) {
    json_t *one = json_pack("{s:s}", "type", type->is_whole ? "integer" : "number");
    set_limit(one, "minimum", type->min, -INFINITY);
    set_limit(one, "maximum", type->max, INFINITY);
    if (type->width == 1)
        return one;
    json_t *list = list_schema(one, type->width, type->width);
    return type->spreads ? either(json_incref(one), list) : list;
}

static json_t *string_schema(const scene_type *type) {
    json_t *schema = json_pack("{s:s, s:s*}", "type", "string", "pattern", type->text);
    set_limit(schema, "minLength", type->min, 0);
    return schema;
}

static json_t *words_schema(writer *w, const scene_type *type) {
    json_t *words = json_array();
    for (const char *const *word = scene_words(&w->arena, type); *word; word++)
        json_array_append_new(words, json_string(*word));
    return json_pack("{s:o}", "enum", words);
}

static json_t *either_schema(writer *w, const scene_type *type) {
    json_t *choices = json_array();
    for (size_t i = 0; type->parts[i]; i++) {
        json_t *part = schema_of(w, type->parts[i]), *inner = json_object_get(part, "anyOf");
        if (inner && json_object_size(part) == 1)
            json_array_extend(choices, inner);
        else
            json_array_append(choices, part);
        json_decref(part);
    }
    return json_pack("{s:o}", "anyOf", choices);
}

static const char *add_fact(io_arena *arena, const char *facts, const char *what,
                            const char *fact) {
    return *fact ? io_arena_print(arena, "%s%s%s: %s.", facts, *facts ? " " : "\n\n", what, fact)
                 : facts;
}

// Editors show only the description on hover, so it repeats the unit, the range and the default.
static json_t *key_schema(writer *w, const scene_key *key) {
    io_arena *arena = &w->arena;
    // Keys of one range share a definition, whatever their unit.
    const char *unit = strcmp(key->name, "keys") == 0 ? "" : scene_unit_of(key->type);
    const char *facts = add_fact(arena, "", "Unit", unit);
    facts = add_fact(arena, facts, "Range", cli_range_text(arena, key->type));
    facts = add_fact(arena, facts, "Default", cli_default_text(arena, key));
    const char *markdown = io_arena_print(arena, "%s.%s", key->help, facts);
    json_t *schema =
        json_pack("{s:s, s:s*, s:o*}", "description", markdown, "x-unit", *unit ? unit : NULL,
                  "default", key->initial ? parse(key->initial) : NULL);
    if (strchr(markdown, '`'))
        json_object_set_new(schema, "markdownDescription", json_string(markdown));
    json_t *form = schema_of(w, key->type);
    // Draft 7 ignores whatever stands beside a reference.
    json_object_update_new(
        schema, json_object_get(form, "$ref") ? json_pack("{s:[o]}", "allOf", form) : form);
    return schema;
}

static json_t *requiring(const char *key) {
    return json_pack("{s:[s]}", "required", key);
}

// The list or the object called `keyword`, which starts as `empty`.
static json_t *member(json_t *schema, const char *keyword, json_t *(*empty)(void)) {
    if (!json_object_get(schema, keyword))
        json_object_set_new(schema, keyword, empty());
    return json_object_get(schema, keyword);
}

static void add_rules(json_t *schema, const scene_key *key) {
    if (key->need == SCENE_REQUIRED)
        json_array_append_new(member(schema, "required", json_array), json_string(key->name));
    else if (key->need != SCENE_OPTIONAL)
        json_array_append_new(
            member(schema, key->need == SCENE_ONE_OF ? "oneOf" : "anyOf", json_array),
            requiring(key->name));
    if (!key->needs && !key->excludes)
        return;
    json_t *rule = member(member(schema, "dependencies", json_object), key->name, json_object);
    for (const char *const *other = key->needs; other && *other; other++)
        json_array_append_new(member(rule, "anyOf", json_array), requiring(*other));
    if (key->excludes)
        json_object_set_new(rule, "not", requiring(key->excludes));
}

static json_t *object_schema(writer *w, const scene_type *type) {
    json_t *properties = json_object();
    json_t *schema = json_pack("{s:s, s:o, s:b}", "type", "object", "properties", properties,
                               "additionalProperties", false);
    for (const scene_key *key = scene_describe_keys(&w->arena, type); key->name; key++) {
        json_object_set_new(properties, key->name, key_schema(w, key));
        add_rules(schema, key);
    }
    if (type->kind == SCENE_OBJECT)
        set_limit(schema, "minProperties", type->min, 0);
    return schema;
}

static json_t *spell_out(writer *w, const scene_type *type) {
    switch (type->kind) {
    case SCENE_NUMBERS:
        return numbers_schema(type);
    case SCENE_BOOLEAN:
        return json_pack("{s:s}", "type", "boolean");
    case SCENE_STRING:
        return string_schema(type);
    case SCENE_WORDS:
        return words_schema(w, type);
    case SCENE_LITERAL:
        return json_pack("{s:[o]}", "enum", parse(type->text));
    case SCENE_LIST:
        return list_schema(schema_of(w, type->item), type->min, type->max);
    case SCENE_PAIR:
        return list_schema(
            json_pack("[o, o]", schema_of(w, type->parts[0]), schema_of(w, type->parts[1])), 2, 2);
    case SCENE_EITHER:
        return either_schema(w, type);
    case SCENE_NAMED:
        return json_pack("{s:s, s:{s:i}, s:o, s:f}", "type", "object", "propertyNames", "minLength",
                         1, "additionalProperties", schema_of(w, type->item), "maxProperties",
                         type->max);
    default:
        return object_schema(w, type);
    }
}

// Many parameters have one range, and so can share the definition of their keys.
static const char *definition_name(io_arena *arena, const scene_type *type) {
    const scene_type *numbers = type->item;
    if (type->kind != SCENE_KEYED || numbers->kind != SCENE_NUMBERS)
        return type->name;
    return io_arena_print(arena, "keys_of_%s%u_from_%s_to_%s", numbers->spreads ? "1_or_" : "",
                          numbers->width, scene_limit_text(arena, numbers->min),
                          scene_limit_text(arena, numbers->max));
}

static json_t *schema_of(writer *w, const scene_type *type) {
    const char *name = definition_name(&w->arena, type);
    if (!name)
        return spell_out(w, type);
    if (!json_object_get(w->definitions, name)) {
        // It is listed before it is filled, since a map may hold maps.
        json_t *definition = json_pack("{s:s*}", "title", type->title);
        json_object_set_new(w->definitions, name, definition);
        json_object_update_new(definition, spell_out(w, type));
    }
    return json_pack("{s:s+}", "$ref", "#/definitions/", name);
}

static const char *leaf_text(io_arena *arena, const json_t *value) {
    return json_is_number(value) ? scene_limit_text(arena, json_number_value(value))
                                 : io_arena_adopt(arena, json_dumps(value, JSON_ENCODE_ANY));
}

static bool is_leaf(const json_t *value) {
    return !json_is_object(value) && !json_is_array(value);
}

// What is left of `room` after the value, on one line. Negative if it does not fit.
static int room_after(io_arena *arena, json_t *value, int room) {
    if (is_leaf(value))
        return room - (int)strlen(leaf_text(arena, value));
    for (size_t i = 0; room >= 0 && i < json_array_size(value); i++)
        room = room_after(arena, json_array_get(value, i), room - (int)strlen(", "));
    for (void *at = json_object_iter(value); room >= 0 && at; at = json_object_iter_next(value, at))
        room = room_after(arena, json_object_iter_value(at),
                          room - (int)(strlen(json_object_iter_key(at)) + strlen("\"\": , ")));
    return room;
}

// Jansson would give every number a line of its own, and 17 digits.
static void print_json(FILE *out, io_arena *arena, json_t *value, int indent) {
    if (is_leaf(value)) {
        (void)fputs(leaf_text(arena, value), out);
        return;
    }
    bool fits = room_after(arena, value, LINE_WIDTH - indent) >= 0;
    (void)fputc(json_is_object(value) ? '{' : '[', out);
    void *at = json_object_iter(value);
    for (size_t i = 0; at || i < json_array_size(value); i++) {
        if (fits)
            (void)fputs(i ? ", " : "", out);
        else
            (void)fprintf(out, "%s\n%*s", i ? "," : "", indent + 2, "");
        if (at)
            (void)fprintf(out, "\"%s\": ", json_object_iter_key(at));
        print_json(out, arena, at ? json_object_iter_value(at) : json_array_get(value, i),
                   indent + 2);
        at = json_object_iter_next(value, at);
    }
    if (!fits)
        (void)fprintf(out, "\n%*s", indent, "");
    (void)fputc(json_is_object(value) ? '}' : ']', out);
}

void cli_print_schema(FILE *out) {
    writer w = {.definitions = json_object()};
    // The last two tell VS Code what the loader takes besides plain JSON.
    json_t *root =
        json_pack("{s:s, s:s, s:s, s:b, s:b}", "$schema", "http://json-schema.org/draft-07/schema#",
                  "$comment", "Written by `supple schema`.", "title", "A Supple scene",
                  "allowComments", true, "allowTrailingCommas", true);
    json_object_update_new(root, spell_out(&w, scene_format_of("scene")));
    json_object_set_new(root, "definitions", w.definitions);
    print_json(out, &w.arena, root, 0);
    (void)fputc('\n', out);
    json_decref(root);
    io_arena_free(&w.arena);
}
