#include "cli/edit/problems.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PROBLEMS = 200 };

static bool ends_key(const char *text) {
    return strchr(".[:", *text) != NULL;
}

// The item of `value` that `*text` names, which it then passes. Keys may hold dots, so they are
// sought in the document.
static const scene_value *take_item(const scene_value *value, const char **text) {
    if (json_is_array(value->json) && **text == '[') {
        char *end;
        unsigned long index = strtoul(*text + 1, &end, 10);
        if (*end != ']' || index >= value->count)
            return NULL;
        *text = end + 1;
        return &value->items[index];
    }
    if (!json_is_object(value->json) || (value->parent && **text != '.'))
        return NULL;
    const char *key = *text + (value->parent != NULL);
    const scene_value *longest = NULL;
    for (const scene_value *item = value->items; item < value->items + value->count; item++) {
        size_t length = strlen(item->key);
        if (strncmp(key, item->key, length) == 0 && ends_key(key + length) &&
            (!longest || key + length > *text)) {
            longest = item;
            *text = key + length;
        }
    }
    return longest;
}

static const char *past_colon(const char *text) {
    return strncmp(text, ": ", 2) == 0 ? text + 2 : text;
}

// Returns what follows the place, which is all of `text` if that is about another file.
static const char *take_place(const edit_problems *problems, const char *text, json_t *path,
                              unsigned long *line) {
    size_t length = strlen(problems->path);
    if (!problems->has_scene || strncmp(text, problems->path, length) != 0 || text[length] != ':')
        return text;
    if (text[length + 1] == ' ')
        return past_colon(text + length);
    char *end;
    *line = strtoul(text + length + 1, &end, 10);
    text = past_colon(end);
    for (const scene_value *at = problems->root; at && (at = take_item(at, &text)) != NULL;)
        json_array_append_new(path, at->key ? json_string(at->key)
                                            : json_integer(at - at->parent->items));
    return past_colon(text);
}

static void add_problem(io_severity severity, const char *message, void *user) {
    static const char *const severities[] = {
        [IO_NOTE] = "note", [IO_WARNING] = "warning", [IO_ERROR] = "error"};
    const edit_problems *problems = user;
    if (json_array_size(problems->list) >= MOST_PROBLEMS &&
        (severity != IO_ERROR || edit_first_error(problems)))
        return;
    json_t *path = json_array();
    unsigned long line = 0;
    message = take_place(problems, message, path, &line);
    json_array_append_new(problems->list,
                          json_pack("{ss so so so}", "severity", severities[severity], "message",
                                    edit_string(message), "path", path, "line",
                                    line ? json_integer((json_int_t)line) : json_null()));
}

void edit_gather_problems(edit_problems *problems, edit_call *call) {
    *problems = (edit_problems){
        .log = {add_problem, problems},
        .path = call->path,
        .has_scene = call->text != NULL,
        .root = call->text ? scene_parse(&call->arena, call->path, call->text, NULL) : NULL,
        .list = json_array()};
    call->parsed = problems->root ? problems->root->json : NULL;
    json_object_set_new(call->answer, "problems", problems->list);
}

json_t *edit_path_of_place(const edit_problems *problems, const char *place) {
    json_t *path = json_array();
    unsigned long line;
    take_place(problems, place, path, &line);
    return path;
}

const char *edit_first_error(const edit_problems *problems) {
    for (size_t i = 0; i < json_array_size(problems->list); i++) {
        const json_t *problem = json_array_get(problems->list, i);
        if (strcmp(json_string_value(json_object_get(problem, "severity")), "error") == 0)
            return json_string_value(json_object_get(problem, "message"));
    }
    return NULL;
}
