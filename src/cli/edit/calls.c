#include "cli/edit/calls.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const edit_route routes[] = {
    {"start", .handle = edit_start},
    {"list", .handle = edit_list},
    {"open", edit_open, .needs_path = true},
    {"save", edit_save, .needs_path = true, .needs_text = true},
    {"upload", edit_upload, .needs_path = true, .takes_bytes = true},
    {"cook", edit_cook, .needs_path = true, .needs_text = true},
    {"weigh", edit_weigh, .needs_path = true, .needs_text = true},
    {"export", edit_export, .needs_path = true, .needs_text = true, .is_long = true}};

const edit_route *edit_find_route(const char *name) {
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++)
        if (strcmp(routes[i].name, name) == 0)
            return &routes[i];
    return NULL;
}

void edit_print_line(json_t *line) {
    (void)json_dumpf(line, stdout, JSON_COMPACT | JSON_REAL_PRECISION(7));
    (void)putchar('\n');
    (void)fflush(stdout);
    json_decref(line);
}

json_t *edit_string(const char *text) {
    io_arena arena = {0};
    json_t *string = json_string(io_arena_utf8(&arena, text, strlen(text)));
    io_arena_free(&arena);
    return string;
}

const char *edit_argument(const edit_call *call, const char *name) {
    return json_string_value(json_object_get(call->arguments, name));
}

void edit_attach(edit_call *call, const void *data, size_t size) {
    *IO_APPEND(call->attachments, call->attachment_count) =
        (io_bytes){io_arena_copy(&call->arena, data, size, 1), size};
}

const char *edit_stamp(io_arena *arena, const void *data, size_t size) {
    return io_arena_print(arena, "%zx-%08lx", size, crc32_z(0, data, size));
}

bool edit_check_scene_size(const char *path, size_t size, sup_error *error) {
    return size <= (size_t)EDIT_MAX_SCENE_MIB << 20 ||
           IO_FAIL(error, SUP_ERROR_LIMIT, "%s: the editor takes scenes of at most %d MiB", path,
                   EDIT_MAX_SCENE_MIB);
}

static bool read_arguments(const edit_route *route, edit_call *call, sup_error *error) {
    if (route->needs_path && !edit_check_path(call->site, call->path, error))
        return false;
    if (route->takes_bytes)
        return true;
    call->arguments = json_loadb((const char *)call->body.data, call->body.size, 0, NULL);
    call->text = edit_argument(call, "text");
    return (json_is_object(call->arguments) && (call->text || !route->needs_text)) ||
           IO_FAIL(error, SUP_ERROR_BAD_DATA, "the request is not what \"%s\" takes", route->name);
}

void edit_answer(const edit_route *route, edit_call *call) {
    call->answer = json_object();
    sup_error error;
    if (!read_arguments(route, call, &error) || !route->handle(call, &error)) {
        json_object_clear(call->answer); // such as the stamp of a file that was not saved
        json_object_set_new(call->answer, "error", edit_string(error.message));
    }
    edit_print_line(call->answer);
    for (size_t i = 0; i < call->attachment_count; i++)
        (void)fwrite(call->attachments[i].data, 1, call->attachments[i].size, stdout);
    (void)fflush(stdout);
    free(call->attachments);
    json_decref(call->arguments);
    json_decref(call->parsed);
    io_arena_free(&call->arena);
}
