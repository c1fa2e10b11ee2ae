#include "io/scene/document.h"

#include "io/support/decimal_comma.h"
#include <string.h>

#define SPACE " \t\r\n"
#define NO_BREAK_SPACE "\xC2\xA0" // comes with text pasted from a web page

// The length of the string literal at `text`, which stops at the line's end if it is not closed.
static size_t string_length(const char *text) {
    size_t length = 1;
    while (text[length] && text[length] != '"' && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == '"');
}

// The length of what counts as white space at `text`, though JSON has no place for it.
static size_t filler_length(const char *text) {
    if (strncmp(text, "//", 2) == 0)
        return strcspn(text, "\n");
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : SIZE_MAX;
    }
    return strncmp(text, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
}

// Overwrites comments and trailing commas with spaces, so that lines keep their numbers.
static void make_strict(char *text) {
    char *last = NULL, *comma = NULL; // the last token, and the same if it may be a trailing comma
    for (char *at = text + strspn(text, SPACE); *at; at += strspn(at, SPACE)) {
        size_t filler = filler_length(at);
        if (filler == SIZE_MAX)
            return; // the parser stops at the comment that is not closed
        for (size_t i = 0; i < filler; i++)
            at[i] = at[i] == '\n' ? '\n' : ' ';
        if (filler > 0)
            continue;
        if (comma && (*at == ']' || *at == '}'))
            *comma = ' ';
        comma = *at == ',' && last && !strchr("[{,:", *last) ? at : NULL;
        last = at;
        at += *at == '"' ? string_length(at) : 1;
    }
}

static const char *advice_for(const char *complaint) {
    static const char *const advice[][2] = {
        {"maximum parsing depth", "; the most is 2048 deep"},
        {"duplicate object key", "; a key may be given only once"},
        {"near end of file", "; the file is cut short, or a bracket is not closed"},
        {"JSON_ALLOW_NUL", "; remove it from the string"},
        {"invalid escape", "; write / or \\\\ in a path"},
        {"invalid Unicode escape", "; write / or \\\\ in a path"},
        {"unexpected newline", "; a string is not closed"},
        {"near '/'", "; a comment starts with //, or lies between /* and */"},
        {"near '#'", "; a comment starts with //"},
        {"near '\xE2\x80", "; write keys and strings in straight \"double quotes\""},
        {"string or '}' expected", "; write each key in \"double quotes\", with one comma between"},
        {"'}' expected", "; is a comma or a bracket missing before it?"},
        {"']' expected", "; is a comma or a bracket missing before it?"},
        {"invalid token", "; write strings in \"double quotes\", and numbers like 0.5"}};
    for (size_t i = 0; i < sizeof advice / sizeof *advice; i++)
        if (strstr(complaint, advice[i][0]))
            return advice[i][1];
    return "";
}

typedef struct cursor {
    io_arena *arena;
    const char *at;
    uint32_t line;
} cursor;

// Passes the next token, and returns its line.
static uint32_t take_token(cursor *c) {
    for (; *c->at && strchr(SPACE ",:", *c->at); c->at++)
        c->line += *c->at == '\n';
    if (*c->at == '"')
        c->at += string_length(c->at);
    else
        c->at += strchr("[]{}", *c->at) ? 1 : strcspn(c->at, SPACE ",]}");
    return c->line;
}

// "[0, 22,5, 0]" is valid, and a quaternion. It shows by its spaces, and by having no point.
static const char *find_decimal_comma(io_arena *arena, const char *list) {
    size_t length = strspn(list, SPACE "0123456789,-");
    if (list[length] != ']' || !memmem(list, length, ", ", 2))
        return NULL;
    for (const char *at = list; at < list + length; at += strcspn(at, SPACE "]")) {
        at += strspn(at, SPACE);
        if (io_decimal_comma_length(at) > 0)
            return io_arena_print(arena, "%.*s", (int)io_decimal_comma_length(at), at);
    }
    return NULL;
}

// Jansson keeps keys in the file's order but not their lines, so this walks text and tree together.
static void locate(cursor *c, scene_value *value) {
    value->line = take_token(c);
    if (value->key)
        take_token(c);
    if (!json_is_object(value->json) && !json_is_array(value->json))
        return;
    if (json_is_array(value->json))
        value->decimal_comma = find_decimal_comma(c->arena, c->at);
    value->count = (uint32_t)(json_object_size(value->json) + json_array_size(value->json));
    scene_value *items = IO_ARENA_NEW(c->arena, scene_value, value->count);
    void *member = json_object_iter(value->json);
    for (uint32_t i = 0; i < value->count; i++) {
        items[i].parent = value;
        items[i].key = json_object_iter_key(member);
        items[i].json = member ? json_object_iter_value(member) : json_array_get(value->json, i);
        member = json_object_iter_next(value->json, member);
        locate(c, &items[i]);
    }
    value->items = items;
    take_token(c);
}

const scene_value *scene_parse(io_arena *arena, const char *path, const char *text,
                               sup_error *error) {
    if (strncmp(text, SCENE_UTF8_MARK, strlen(SCENE_UTF8_MARK)) == 0)
        text += strlen(SCENE_UTF8_MARK);
    char *strict = io_arena_copy(arena, text, strlen(text) + 1, 1);
    make_strict(strict);
    if (!strict[strspn(strict, SPACE)]) {
        io_describe(error, SUP_ERROR_BAD_DATA, "%s: the file is empty", path);
        return NULL;
    }
    json_error_t complaint;
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY;
    scene_value *root = IO_ARENA_NEW(arena, scene_value, 1);
    root->json = json_loads(strict, flags, &complaint);
    if (!root->json) {
        const char *fault = io_decimal_comma_before(arena, strict, (size_t)complaint.position);
        io_describe(error, SUP_ERROR_BAD_DATA, "%s:%d: not valid JSON: %s%s", path, complaint.line,
                    fault ? fault : complaint.text, fault ? "" : advice_for(complaint.text));
        return NULL;
    }
    locate(&(cursor){arena, strict, 1}, root);
    return root;
}

const scene_value *scene_member(const scene_value *object, const char *key) {
    for (uint32_t i = 0; object && json_is_object(object->json) && i < object->count; i++)
        if (strcmp(object->items[i].key, key) == 0)
            return &object->items[i];
    return NULL;
}

const char *scene_key_path(io_arena *arena, const scene_value *value, bool with_indices) {
    if (!value->parent)
        return "";
    const char *above = scene_key_path(arena, value->parent, with_indices);
    if (value->key)
        return io_arena_print(arena, "%s%s%.80s", above, *above ? "." : "", value->key);
    return with_indices ? io_arena_print(arena, "%s[%td]", above, value - value->parent->items)
                        : above;
}
