#include "io/gltf/item.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MOST_WARNINGS 20

static gltf_item descend(gltf_item item, json_t *json, const char *key, size_t index) {
    item.json = json_is_null(json) ? NULL : json;
    if (item.depth < GLTF_MAX_DEPTH) {
        item.keys[item.depth] = key;
        item.indices[item.depth++] = (uint32_t)index;
    }
    return item;
}

gltf_item gltf_top(gltf_reader *reader, const char *key) {
    return gltf_member((gltf_item){.reader = reader, .json = reader->root}, key);
}

gltf_item gltf_member(gltf_item object, const char *key) {
    return descend(object, json_object_get(object.json, key), key, 0);
}

gltf_item gltf_element(gltf_item array, size_t index) {
    return descend(array, json_array_get(array.json, index), NULL, index);
}

gltf_item gltf_extension(gltf_item object, const char *name) {
    return gltf_member(gltf_member(object, "extensions"), name);
}

uint32_t gltf_length(gltf_item array) {
    return (uint32_t)json_array_size(array.json);
}

// Room for any path, since long keys are cut.
typedef struct path_text {
    char text[GLTF_MAX_DEPTH * 64];
} path_text;

static path_text path_of(gltf_item item) {
    path_text path = {""};
    for (uint32_t i = 0; i < item.depth; i++) {
        size_t used = strlen(path.text), room = sizeof path.text - used;
        if (item.keys[i])
            (void)snprintf(path.text + used, room, "%s%.60s", i ? "." : "", item.keys[i]);
        else
            (void)snprintf(path.text + used, room, "[%u]", item.indices[i]);
    }
    return path;
}

void gltf_blame(gltf_item item) {
    path_text path = path_of(item);
    io_add_context(item.reader->error, "%s: %s", item.reader->path, path.text);
}

void gltf_describe(gltf_item item, sup_status status, const char *format, ...) {
    char cause[sizeof item.reader->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    io_describe(item.reader->error, status, "%s", cause);
    gltf_blame(item);
}

bool gltf_may_warn(gltf_reader *reader) {
    if (reader->warning_count++ == MOST_WARNINGS)
        io_say(reader->log, IO_WARNING, "%s: further warnings are not shown", reader->path);
    return reader->warning_count <= MOST_WARNINGS;
}

void gltf_warn(gltf_item item, const char *format, ...) {
    if (!gltf_may_warn(item.reader))
        return;
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    path_text path = path_of(item);
    io_say(item.reader->log, IO_WARNING, "%s: %s: %s", item.reader->path, path.text, cause);
}

bool gltf_require(gltf_item item) {
    return item.json || GLTF_FAIL(item, "is missing");
}

bool gltf_check_object(gltf_item item) {
    return !item.json || json_is_object(item.json) || GLTF_FAIL(item, "expected an object");
}

bool gltf_check_array(gltf_item item) {
    return !item.json || json_is_array(item.json) || GLTF_FAIL(item, "expected an array");
}

bool gltf_check_objects(gltf_item array) {
    for (uint32_t i = 0; i < gltf_length(array); i++)
        if (!json_is_object(json_array_get(array.json, i)))
            return GLTF_FAIL(gltf_element(array, i), "expected an object");
    return gltf_check_array(array);
}

bool gltf_get_size(gltf_item item, uint32_t *value) {
    if (!item.json)
        return true;
    double number = json_number_value(item.json);
    if (!json_is_number(item.json) || number < 0 || number > UINT32_MAX || number != floor(number))
        return GLTF_FAIL(item, "expected a whole number from 0 to %u", UINT32_MAX);
    *value = (uint32_t)number;
    return true;
}

bool gltf_get_number(gltf_item item, double *value) {
    if (!item.json)
        return true;
    if (!json_is_number(item.json) || fabs(json_number_value(item.json)) > FLT_MAX)
        return GLTF_FAIL(item, "expected a number that a 32-bit float can hold");
    *value = json_number_value(item.json);
    return true;
}

bool gltf_get_floats(gltf_item item, uint32_t count, float *values) {
    if (!item.json)
        return true;
    if (!json_is_array(item.json) || gltf_length(item) != count)
        return GLTF_FAIL(item, "expected an array of %u numbers", count);
    for (uint32_t i = 0; i < count; i++) {
        gltf_item element = gltf_element(item, i);
        double value = 0;
        if (!gltf_require(element) || !gltf_get_number(element, &value))
            return false;
        values[i] = (float)value;
    }
    return true;
}

bool gltf_get_choice(gltf_item item, const char *const *choices, uint32_t *choice) {
    if (!item.json)
        return true;
    const char *text = json_string_value(item.json);
    for (uint32_t i = 0; text && choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    const char *expected = choices[0];
    for (uint32_t i = 1; choices[i]; i++)
        expected = io_arena_print(&item.reader->scratch, "%s%s%s", expected,
                                  choices[i + 1] ? ", " : " or ", choices[i]);
    return text ? GLTF_FAIL(item, "is \"%.60s\"; expected %s", text, expected)
                : GLTF_FAIL(item, "expected %s", expected);
}

bool gltf_is_set(gltf_item reference) {
    return reference.json && json_number_value(reference.json) != -1;
}

bool gltf_require_index(gltf_item reference, const char *list, uint32_t *index) {
    if (!gltf_require(reference) || !gltf_get_size(reference, index))
        return false;
    uint32_t count = gltf_length(gltf_top(reference.reader, list));
    return *index < count ||
           GLTF_FAIL(reference, "there is no %s[%u]; the file has %u", list, *index, count);
}

bool gltf_get_index(gltf_item reference, const char *list, uint32_t *index) {
    *index = IO_NONE;
    return !gltf_is_set(reference) || gltf_require_index(reference, list, index);
}

const char *gltf_copy_text(gltf_item item) {
    const char *text = json_string_value(item.json);
    return text ? io_arena_print(&item.reader->model->arena, "%s", text) : "";
}
