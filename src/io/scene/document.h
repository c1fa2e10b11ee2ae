// JSON with comments and trailing commas, as a tree that knows the line of each value.
#ifndef IO_SCENE_DOCUMENT_H
#define IO_SCENE_DOCUMENT_H

#include "io/support/memory.h"
#include <jansson.h>

// A text may start with it, as the editor's does if its file did.
#define SCENE_UTF8_MARK "\xEF\xBB\xBF"

typedef struct scene_value {
    json_t *json;
    const struct scene_value *parent;
    const struct scene_value *items; // of a list or an object, in the file's order
    const char *key;                 // null unless its parent is an object
    const char *decimal_comma; // two numbers of a list that look like one, such as "1,5"; or null
    uint32_t count, line;
} scene_value;

// Null if `text` is not JSON. Release the root's `json` with json_decref(), and then the arena.
const scene_value *scene_parse(io_arena *arena, const char *path, const char *text,
                               sup_error *error);

// Null if it is absent, or `object` is null or no object.
const scene_value *scene_member(const scene_value *object, const char *key);

// Such as "soft_bodies[0].bend", or "soft_bodies.bend" without indices. Empty for the root.
const char *scene_key_path(io_arena *arena, const scene_value *value, bool with_indices);

#endif
