#include "cli/input.h"

#include "io/model/read.h"
#include "io/scene/drop.h"
#include "io/support/file.h"
#include <stdlib.h>
#include <string.h>

static bool load_model(cli_request *request, io_scene *scene, const char **saved_text,
                       cli_terminal *terminal) {
    io_arena *arena = &request->arena;
    const char *model = request->input;
    io_drop drop;
    sup_error error;
    if (!io_plan_drop(arena, model, request->material, &drop, &terminal->log, &error))
        return cli_fail(terminal, &error);
    const char *text = io_drop_text(arena, &drop, model, model, &request->scene, &error);
    if (request->saved_scene)
        *saved_text =
            io_drop_text(arena, &drop, model, request->saved_scene, &request->scene, &error);
    if (!text || (request->saved_scene && !*saved_text))
        return cli_fail(terminal, &error);
    // Messages give this as the file, and the model is sought in its folder.
    const char *path = io_arena_print(arena, "%s (its scene)", model);
    return io_scene_load_text(path, text, &request->scene, scene, &terminal->log);
}

static bool load_scene(const cli_request *request, io_scene *scene, const io_log *log) {
    if (!io_scene_load(request->input, &request->scene, scene, log))
        return false;
    if (scene->body_count + scene->chain_count == 0)
        io_say(log, IO_NOTE,
               "%s: it lists no \"soft_bodies\" or \"chains\", so only keys and clips move",
               request->input);
    return true;
}

// A scene may have any name, so other files are told from one by how they start.
static bool may_be_scene(const char *path) {
    if (io_has_extension(path, ".json") || io_has_extension(path, ".jsonc"))
        return true;
    io_bytes text;
    sup_error error;
    if (!io_read_text(path, &text, &error))
        return error.status != SUP_ERROR_BAD_DATA; // loading says why it cannot be read
    char first = (char)text.data[strspn((const char *)text.data, " \t\n")];
    free(text.data);
    return first == '{' || first == '/';
}

bool cli_load_input(cli_request *request, io_scene *scene, const char **saved_text,
                    cli_terminal *terminal) {
    static const char *const unsupported[] = {".psi", ".plist", ".pex", ".sup"};
    const char *path = request->input;
    *scene = (io_scene){0};
    if (io_is_model_path(path))
        return load_model(request, scene, saved_text, terminal);
    for (size_t i = 0; i < sizeof unsupported / sizeof *unsupported; i++) {
        if (io_has_extension(path, unsupported[i])) {
            io_say(&terminal->log, IO_ERROR, "%s: this version of Supple does not read %s files",
                   path, unsupported[i]);
            return false;
        }
    }
    if (may_be_scene(path))
        return load_scene(request, scene, &terminal->log);
    io_say(&terminal->log, IO_ERROR, "%s: neither a scene (.json) nor a model (%s)", path,
           io_model_extensions().text);
    return false;
}
