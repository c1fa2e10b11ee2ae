// Runs `supple bake` or `supple cook` on the page's scene.
#include "cli/bake.h"
#include "cli/cook.h"
#include "cli/edit/problems.h"
#include "io/scene/suggest.h"
#include "io/support/fence.h"
#include <string.h>
#include <sys/stat.h>

// None names a file.
static const char *const option_names[] = {"fps",          "start", "duration", "object",
                                           "preview-size", "show",  "layout",   "size",
                                           "bits",         "vat",   NULL};

static void print_progress(const char *task, int percent) {
    edit_print_line(json_pack("{ss si}", "task", task ? task : "", "percent", percent));
}

static void list_file(const char *path, double bytes, void *files) {
    json_array_append_new(
        files, json_pack("{so sI}", "path", edit_string(path), "size", (json_int_t)bytes));
}

static bool parse(edit_call *call, const char *output, cli_request *request, sup_error *error) {
    io_arena *arena = &call->arena;
    json_t *options = json_object_get(call->arguments, "options");
    char **words = IO_ARENA_NEW(arena, char *, json_object_size(options) + 5), **next = words;
    *next++ = io_arena_print(arena, io_has_extension(output, ".sup") ? "cook" : "bake");
    *next++ = io_arena_print(arena, "--output=%s", output);
    for (void *at = json_object_iter(options); at; at = json_object_iter_next(options, at)) {
        const char *name = json_object_iter_key(at);
        const char *value = json_string_value(json_object_iter_value(at));
        if (!value || io_find_name(option_names, name) < 0)
            return IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "an export has no option \"%s\"",
                           name);
        *next++ = io_arena_print(arena, "--%s=%s", name, value);
    }
    *next++ = io_arena_print(arena, "--");
    *next = io_arena_print(arena, "%s", call->path);
    return cli_parse(words, request, error);
}

// Without "replaces", a file that is in the way is a "conflict". An input is never replaced.
bool edit_export(edit_call *call, sup_error *error) {
    static bool has_conflict;
    const char *output = edit_argument(call, "output");
    cli_request request;
    if (!edit_check_path(call->site, output, error) || !parse(call, output, &request, error) ||
        !edit_make_folders(&call->arena, output, error))
        return false;
    request.input_text = call->text;
    const char *inputs[] = {call->path, call->site->file}; // though their text comes from the page
    struct stat status;
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
        if (inputs[i] && stat(inputs[i], &status) == 0)
            io_mark_as_read(status.st_dev, status.st_ino);
    if (!json_is_true(json_object_get(call->arguments, "replaces")))
        io_fence_keep_files(&has_conflict);

    edit_problems problems;
    edit_gather_problems(&problems, call);
    json_t *files = json_array();
    cli_terminal terminal = {.log = problems.log,
                             .is_live = true,
                             .draw_progress = print_progress,
                             .percent = -1,
                             .note_file = list_file,
                             .user = files};
    (request.command == CLI_COOK ? cli_cook : cli_bake)(&request, &terminal);
    json_object_set_new(call->answer, "files", files);
    json_object_set_new(call->answer, "conflict", json_boolean(has_conflict));
    io_arena_free(&request.arena);
    return true;
}
