#include "io/support/spelling.h"

#include <jansson.h>
#include <string.h>
#include <utf8proc.h>

// Sorting a run of accents takes the square of its length, so longer names are left as they are.
enum { LONGEST_NAME = 1024 };

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 0x80)
        text++;
    return !*text;
}

static const char *mapped(io_arena *arena, const char *name, int options) {
    size_t length = strnlen(name, LONGEST_NAME + 1);
    utf8proc_uint8_t *result = NULL;
    if (length > LONGEST_NAME || (!(options & UTF8PROC_CASEFOLD) && is_ascii(name)) ||
        utf8proc_map((const utf8proc_uint8_t *)name, (utf8proc_ssize_t)length, &result,
                     (utf8proc_option_t)(options | UTF8PROC_STABLE)) < 0)
        return name;
    return io_arena_adopt(arena, result);
}

const char *io_composed(io_arena *arena, const char *name) {
    return mapped(arena, name, UTF8PROC_COMPOSE);
}

const char *io_caseless(io_arena *arena, const char *name) {
    return mapped(arena, name, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
}

bool io_same_name(const char *a, const char *b) {
    size_t shared = 0;
    while (a[shared] && a[shared] == b[shared])
        shared++;
    if (a[shared] == b[shared])
        return true;
    if ((uint8_t)a[shared] < 0x80 && (uint8_t)b[shared] < 0x80)
        return false;
    io_arena arena = {0};
    bool is_same = strcmp(io_composed(&arena, a), io_composed(&arena, b)) == 0;
    io_arena_free(&arena);
    return is_same;
}

json_t *io_get_named(const json_t *object, const char *name) {
    io_arena arena = {0};
    json_t *member = json_object_get(object, name);
    if (!member)
        member = json_object_get(object, io_composed(&arena, name));
    if (!member)
        member = json_object_get(object, mapped(&arena, name, UTF8PROC_DECOMPOSE));
    io_arena_free(&arena);
    return member;
}
