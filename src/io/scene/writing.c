#include "io/scene/writing.h"

#include "io/support/file.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char *relative_path(io_arena *arena, const char *from_file, const char *to_file) {
    const char *from = io_real_folder(arena, from_file), *to = io_real_folder(arena, to_file);
    if (!from || !to)
        return to_file; // opening the one that is missing gives the error
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    const char *up = "";
    for (const char *at = strchr(from + shared, '/'); at; at = strchr(at + 1, '/'))
        up = io_arena_print(arena, "../%s", up);
    return io_arena_print(arena, "%s%s%s", up, to + shared, io_file_name(to_file));
}

const char *io_string_text(io_arena *arena, const char *text) {
    json_t *string = json_string(text);
    char *literal = string ? json_dumps(string, JSON_ENCODE_ANY) : NULL;
    json_decref(string);
    return io_arena_adopt(arena, literal);
}

const char *io_number_text(io_arena *arena, double value) {
    const char *text = io_arena_print(arena, "%.15g", value);
    return strtod(text, NULL) == value ? text : io_arena_print(arena, "%.17g", value);
}

const char *io_path_text(io_arena *arena, const char *scene_path, const char *path,
                         sup_error *error) {
    const char *text = io_string_text(arena, relative_path(arena, scene_path, path));
    if (!text)
        io_describe(error, SUP_ERROR_BAD_DATA,
                    "%s: its path is not UTF-8, as a scene needs; rename it", path);
    return text;
}
