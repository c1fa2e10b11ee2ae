#include "io/scene/values.h"

#include "io/support/decimal_comma.h"
#include "io/support/spelling.h"
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Advice searches every name, so a file with very many errors gets it for the first alone.
enum { MOST_ERRORS_WITH_ADVICE = 100 };

const char *scene_place(scene_reader *reader, io_arena *arena, const scene_value *value) {
    const char *keys = scene_key_path(&reader->arena, value, true);
    return io_arena_print(arena, "%s:%u%s%s", reader->path, value->line, *keys ? ": " : "", keys);
}

static void say(scene_reader *reader, io_severity severity, const scene_value *value,
                const char *format, va_list arguments) {
    char cause[1500];
    if (reader->is_too_large)
        return;
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    const char *refusal = severity == IO_ERROR && reader->meter
                              ? io_meter_refusal(reader->meter, &reader->arena)
                              : NULL;
    reader->is_too_large = refusal != NULL;
    io_say(reader->log, severity, "%s: %s", scene_place(reader, &reader->arena, value),
           refusal ? refusal : cause);
}

void scene_error(scene_reader *reader, const scene_value *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(reader, IO_ERROR, value, format, arguments);
    va_end(arguments);
    reader->error_count++;
}

void scene_warn(scene_reader *reader, const scene_value *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(reader, IO_WARNING, value, format, arguments);
    va_end(arguments);
}

static const char *describe(io_arena *arena, const scene_value *value) {
    switch (json_typeof(value->json)) {
    case JSON_OBJECT:
        return scene_member(value, "keys") ? "keys" : "an object";
    case JSON_ARRAY:
        return io_arena_print(arena, "a list of %u", value->count);
    case JSON_STRING:
        return io_arena_print(arena, "the string \"%.60s\"", json_string_value(value->json));
    case JSON_REAL:
        return io_arena_print(arena, "%.10g", json_number_value(value->json));
    default:
        return io_arena_adopt(arena, json_dumps(value->json, JSON_ENCODE_ANY));
    }
}

bool scene_expected(scene_reader *reader, const scene_value *value, const char *expected) {
    const char *text = json_string_value(value->json);
    const char *fault = text ? io_decimal_comma_fault(&reader->arena, text) : NULL;
    if (fault && !text[io_decimal_comma_length(text)])
        return SCENE_FAIL(reader, value, "must be %s; %s, without quotes", expected, fault);
    return SCENE_FAIL(reader, value, "must be %s, not %s", expected,
                      describe(&reader->arena, value));
}

static const char *advice(scene_reader *reader, const char *word, const char *const *names) {
    if (reader->error_count >= MOST_ERRORS_WITH_ADVICE)
        return "";
    return io_arena_print(&reader->arena, "; %s", io_suggest(&reader->arena, word, names));
}

void scene_unknown(scene_reader *reader, const scene_value *value, const char *what,
                   const char *name, const char *const *names) {
    scene_error(reader, value, "there is no %s called \"%.200s\"%s", what, name,
                advice(reader, name, names));
}

void scene_refuse_key(scene_reader *reader, const scene_value *member, const char *const *keys) {
    const char *meant = io_key_for_term(member->key, keys);
    if (meant)
        scene_error(reader, member, "unknown key; did you mean \"%s\"?", meant);
    else
        scene_error(reader, member, "unknown key%s", advice(reader, member->key, keys));
}

bool scene_object(scene_reader *reader, const scene_value *value, const char *format) {
    return value && scene_object_with(reader, value,
                                      scene_key_names(&reader->arena, scene_format_of(format)));
}

bool scene_object_with(scene_reader *reader, const scene_value *value, const char *const *keys) {
    if (!value)
        return false;
    if (!json_is_object(value->json))
        return SCENE_FAIL(reader, value, "must be an object, with keys such as %s, not %s",
                          io_list_names(&reader->arena, keys), describe(&reader->arena, value));
    for (const scene_value *item = value->items; item < value->items + value->count; item++)
        if (io_find_name(keys, item->key) < 0)
            scene_refuse_key(reader, item, keys);
    return true;
}

const scene_value *scene_require(scene_reader *reader, const scene_value *object, const char *key) {
    const scene_value *member = scene_member(object, key);
    if (!member)
        scene_error(reader, object, "the key \"%s\" is missing", key);
    return member;
}

const scene_value *scene_one_of(scene_reader *reader, const scene_value *object,
                                const char *const *kinds, int *kind) {
    const scene_value *found = NULL;
    bool is_explained = false; // by the error for a misspelt kind
    for (const scene_value *item = object->items; item < object->items + object->count; item++) {
        int index = io_find_name(kinds, item->key);
        if (index >= 0 && found) {
            scene_error(reader, item, "\"%s\" is already given, and there can be only one of %s",
                        found->key, io_list_names(&reader->arena, kinds));
            return NULL;
        }
        if (index >= 0) {
            found = item;
            *kind = index;
        }
        is_explained |= io_nearest_name(item->key, kinds) != NULL;
    }
    if (!found && (!is_explained || reader->error_count == 0))
        scene_error(reader, object, "needs one of the keys %s",
                    io_list_names(&reader->arena, kinds));
    return found;
}

uint32_t scene_list(scene_reader *reader, const scene_value *value) {
    if (value && json_is_array(value->json))
        return value->count;
    if (value)
        scene_expected(reader, value, "a list, in [ ]");
    return 0;
}

bool scene_bool(scene_reader *reader, const scene_value *value, bool *result) {
    if (!value || !json_is_boolean(value->json))
        return value && scene_expected(reader, value, "true or false");
    *result = json_is_true(value->json);
    return true;
}

// A limit from a table is a float, and the number that it was written as must pass.
static bool is_in_range(double number, scene_range range) {
    return fabs(number) <= FLT_MAX && (number >= range.min || (float)number >= range.min) &&
           (number <= range.max || (float)number <= range.max);
}

bool scene_number(scene_reader *reader, const scene_value *value, scene_range range,
                  double *result) {
    if (!value || !json_is_number(value->json))
        return value && scene_expected(reader, value, "a number");
    double number = json_number_value(value->json);
    if (!is_in_range(number, range))
        return SCENE_FAIL(reader, value, "must be from %g to %g%s%s, not %.10g", range.min,
                          range.max, *range.unit ? " " : "", range.unit, number);
    *result = number;
    return true;
}

bool scene_whole(scene_reader *reader, const scene_value *value, uint32_t min, uint32_t max,
                 uint32_t *result) {
    if (!value)
        return false;
    double number = json_number_value(value->json);
    if (!json_is_number(value->json) || number != floor(number) || number < min || number > max)
        return scene_expected(
            reader, value,
            io_arena_print(&reader->arena, "a whole number from %u to %u", min, max));
    *result = (uint32_t)number;
    return true;
}

const char *scene_string(scene_reader *reader, const scene_value *value) {
    if (value && json_string_length(value->json) > 0)
        return json_string_value(value->json);
    if (value && json_is_string(value->json))
        scene_error(reader, value, "must not be empty");
    else if (value)
        scene_expected(reader, value, "a string, in \"double quotes\"");
    return NULL;
}

bool scene_choice(scene_reader *reader, const scene_value *value, const char *what,
                  const char *const *names, int *result) {
    if (!value || !json_is_string(value->json))
        return value && scene_expected(reader, value, io_list_names(&reader->arena, names));
    int index = io_find_name(names, json_string_value(value->json));
    if (index >= 0)
        *result = index;
    else
        scene_unknown(reader, value, what, json_string_value(value->json), names);
    return index >= 0;
}

bool scene_check_in_set(scene_reader *reader, const scene_value *value, const char *what,
                        json_t *set) {
    json_object_del(set, "");
    const char *name = scene_string(reader, value);
    bool is_known = name && io_get_named(set, name);
    if (name && !is_known) {
        const char **names = IO_ARENA_NEW(&reader->arena, const char *, json_object_size(set) + 1);
        const char **next = names;
        for (void *at = json_object_iter(set); at; at = json_object_iter_next(set, at))
            *next++ = json_object_iter_key(at);
        scene_unknown(reader, value, what, name, names);
    }
    json_decref(set);
    return is_known;
}

bool scene_doubles(scene_reader *reader, const scene_value *value, scene_form form,
                   double *result) {
    if (!value)
        return false;
    bool is_single = form.width == 1 || (form.spreads && json_is_number(value->json));
    if (!is_single && json_array_size(value->json) != form.width)
        return scene_expected(reader, value,
                              io_arena_print(&reader->arena, "%sa list of %u numbers",
                                             form.spreads ? "a number or " : "", form.width));
    double numbers[4];
    for (uint32_t i = 0; i < form.width; i++)
        if (!scene_number(reader, is_single ? value : &value->items[i], form.range, &numbers[i]))
            return false;
    memcpy(result, numbers, form.width * sizeof *numbers);
    return true;
}

bool scene_floats(scene_reader *reader, const scene_value *value, scene_form form, float *result) {
    double numbers[4] = {0};
    if (!scene_doubles(reader, value, form, numbers))
        return false;
    for (uint32_t i = 0; i < form.width; i++)
        result[i] = (float)numbers[i];
    return true;
}

bool scene_point(scene_reader *reader, const scene_value *value, sup_vec3 *result) {
    float xyz[3];
    if (!scene_floats(reader, value, (scene_form){3, SCENE_PLACES, false}, xyz))
        return false;
    *result = (sup_vec3){xyz[0], xyz[1], xyz[2]};
    return true;
}

bool scene_color(scene_reader *reader, const scene_value *value, scene_range range,
                 double srgb[3]) {
    if (!value || json_is_array(value->json))
        return scene_doubles(reader, value, (scene_form){3, range, false}, srgb);
    const char *text = json_string_value(value->json);
    if (!text || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7])
        return scene_expected(reader, value, "\"#rrggbb\", or [r, g, b] from 0 to 1");
    unsigned long bits = strtoul(text + 1, NULL, 16);
    for (int i = 0; i < 3; i++)
        srgb[i] = (double)(bits >> (16 - 8 * i) & 0xFF) / 255;
    return true;
}

static bool read_key_time(scene_reader *reader, const scene_value *key, scene_form form,
                          double *time) {
    double previous = *time;
    bool is_vector = form.width == 3 || form.width == 4;
    if (json_array_size(key->json) != 2)
        return scene_expected(reader, key, is_vector ? "[time, [x, y, z]]" : "[time, value]");
    if (!scene_number(reader, &key->items[0], (scene_range){-1e6, 1e6, "s"}, time))
        return false;
    return *time >= previous ||
           SCENE_FAIL(reader, key, "times must not fall, but %g follows %g", *time, previous);
}

// Whole turns count as none, and a quaternion is the same as its negative.
static bool ends_as_it_starts(const sup_keys *keys, scene_form form) {
    const float *first = keys->values, *last = first + (size_t)(keys->count - 1) * form.width;
    bool is_euler = form.width == 3 && strcmp(form.range.unit, "degrees") == 0;
    bool is_same = true, is_negative = form.width == 4;
    for (uint32_t i = 0; i < form.width; i++) {
        is_same &=
            is_euler ? fabsf(remainderf(last[i] - first[i], 360)) < 1e-3F : last[i] == first[i];
        is_negative &= last[i] == -first[i];
    }
    return is_same || is_negative;
}

// Keys that come back within a scene that loops repeat with it, in the preroll too. The arrays have
// room for a key on either side, which holds an end value.
static void repeat_with_scene(const scene_reader *reader, scene_form form, float *times,
                              float *values, sup_keys *keys) {
    float start = (float)reader->time_offset, end = (float)(reader->time_offset + reader->period);
    size_t count = keys->count, width = form.width;
    if (keys->loop || !(end > start) || times[0] < start || times[count - 1] > end ||
        !ends_as_it_starts(keys, form))
        return;
    times[-1] = start;
    times[count] = end;
    memcpy(values - width, values, width * sizeof *values);
    memcpy(values + count * width, values + (count - 1) * width, width * sizeof *values);
    *keys = (sup_keys){keys->count + 2, times - 1, values - width, keys->interpolation, true};
}

bool scene_keys(scene_reader *reader, const scene_value *value, scene_form form, sup_keys *result) {
    return scene_keys_of(reader, value, form, scene_floats, result);
}

bool scene_keys_of(scene_reader *reader, const scene_value *value, scene_form form,
                   scene_float_reader *read, sup_keys *result) {
    size_t errors = reader->error_count;
    if (!scene_object(reader, value, "keys"))
        return false;
    const scene_value *list = scene_require(reader, value, "keys");
    sup_keys keys = {.count = scene_list(reader, list)};
    if (list && json_is_array(list->json) && keys.count == 0)
        scene_error(reader, list, "needs at least one key, as [time, value]");
    int interpolation = SUP_INTERPOLATION_LINEAR;
    scene_choice(reader, scene_member(value, "interpolation"), "interpolation",
                 IO_NAMES("linear", "step", "smooth"), &interpolation);
    scene_bool(reader, scene_member(value, "loop"), &keys.loop);

    float *times = IO_ARENA_NEW(&reader->arena, float, keys.count + 2) + 1;
    size_t room = ((size_t)keys.count + 2) * form.width;
    float *values = IO_ARENA_NEW(&reader->arena, float, room) + form.width;
    double time = -INFINITY;
    for (size_t i = 0; list && i < keys.count; i++) {
        if (!read_key_time(reader, &list->items[i], form, &time) ||
            !read(reader, &list->items[i].items[1], form, values + i * form.width))
            return false;
        times[i] = (float)(time + reader->time_offset);
    }
    if (reader->error_count > errors)
        return false;
    *result = (sup_keys){keys.count, times, values, (sup_interpolation)interpolation, keys.loop};
    repeat_with_scene(reader, form, times, values, result);
    return true;
}
