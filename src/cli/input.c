#include "cli/input.h"

#include "io/cooked/cooked.h"
#include "io/effect/effect.h"
#include "io/effect/sprite.h"
#include "io/model/read.h"
#include "io/scene/drop.h"
#include "io/scene/effect_scene.h"
#include "io/scene/showcase.h"
#include "io/scene/twin_advice.h"
#include "io/scene/writing.h"
#include "io/support/file.h"
#include <stdlib.h>
#include <string.h>

static bool is_named_as_scene(const char *path) {
    return io_has_extension(path, ".json") || io_has_extension(path, ".jsonc");
}

// The scene for a model alone, as it is kept at `path`. A null `drop` shows off an avatar.
static const char *scene_text(cli_request *request, io_model *model, const io_drop *drop,
                              const char *path, sup_error *error) {
    io_arena *arena = &request->arena;
    return drop ? io_drop_text(arena, drop, request->input, path, &request->scene, error)
                : io_showcase_text(arena, model, request->input, path, &request->scene, error);
}

// Null on an error.
static const char *write_scene(cli_request *request, io_model *model, const char **saved_text,
                               const io_log *log, sup_error *error) {
    const char *path = request->input;
    if (io_has_extension(path, ".vrma")) {
        io_describe(error, SUP_ERROR_BAD_DATA,
                    "%s: it is only an animation; play it with `supple bake AVATAR.vrm --clip %s`",
                    path, path);
        return NULL;
    }
    bool has_springs = io_has_spring_bones(model->first_avatar);
    bool is_dropped = request->material || !(has_springs || io_has_extension(path, ".vrm"));
    io_drop drop;
    if (is_dropped &&
        !io_plan_drop(&request->arena, model, path, request->material, &drop, log, error))
        return NULL;
    if (!is_dropped && !has_springs)
        io_say(log, IO_WARNING,
               "%s: it has no spring bones, so nothing swings; --material drops it as a soft body",
               path);
    const io_drop *chosen = is_dropped ? &drop : NULL;
    if (request->saved_scene &&
        !(*saved_text = scene_text(request, model, chosen, request->saved_scene, error)))
        return NULL;
    return scene_text(request, model, chosen, path, error);
}

static bool load_made_scene(cli_request *request, const char *text, io_scene *scene,
                            const io_log *log) {
    // Messages give this as the file, and what it names is sought in its folder.
    const char *path = io_arena_print(&request->arena, "%s (its scene)", request->input);
    io_scene_options options = request->scene;
    options.clip = NULL; // the text has it
    options.is_made = true;
    return io_scene_load_text(path, text, &options, scene, log);
}

static bool load_model(cli_request *request, io_scene *scene, cli_saved_scene *saved,
                       cli_terminal *terminal) {
    io_model model;
    io_model_init(&model);
    sup_error error;
    // Loading the scene gives the warnings.
    bool is_read = io_read_model(request->input, &model, NULL, &error);
    if (is_read && model.twin_count > 0 && !request->material) {
        io_ask_for_targets(&model, request->input, &terminal->log);
        io_model_free(&model);
        return false;
    }
    const char *text =
        is_read ? write_scene(request, &model, &saved->text, &terminal->log, &error) : NULL;
    io_model_free(&model);
    return text ? load_made_scene(request, text, scene, &terminal->log)
                : cli_fail(terminal, &error);
}

// Changes `texture` from the sprite's own data to the path of a file that holds it.
static bool refer_to_sprite(cli_request *request, const io_effect_sprite *sprite,
                            cli_saved_scene *saved, const char **texture, sup_error *error) {
    io_arena *arena = &request->arena;
    const char *path = request->saved_scene, *file = sprite->file;
    // Nothing goes beside what may be a pipe, such as /dev/stdout.
    if (!*texture || !is_named_as_scene(path))
        return true;
    if (!file) {
        file = io_arena_print(arena, "%.*s.sprite.png", (int)(strrchr(path, '.') - path), path);
        saved->sprite_path = file;
        if (!io_encode_png(&sprite->pixels, arena, &saved->sprite, error))
            return false;
    }
    *texture = io_path_text(arena, path, file, error);
    return *texture != NULL;
}

static bool load_effect(cli_request *request, io_scene *scene, cli_saved_scene *saved,
                        cli_terminal *terminal) {
    io_arena *arena = &request->arena;
    const char *name = io_path_stem(arena, request->input), *texture;
    io_effect effect;
    sup_error error;
    if (!io_describe_effect(arena, request->input, &effect, &terminal->log, &error) ||
        !io_sprite_uri_text(arena, &effect.sprite, &texture, &error))
        return cli_fail(terminal, &error);
    if (io_effect_needs_motion(&effect))
        io_say(&terminal->log, IO_NOTE,
               "%s: it is made for a moving emitter, so it is carried round a figure of eight",
               request->input);
    const char *text = io_effect_scene_text(arena, &effect, name, texture, &request->scene);
    if (request->saved_scene) {
        if (!refer_to_sprite(request, &effect.sprite, saved, &texture, &error))
            return cli_fail(terminal, &error);
        saved->text = io_effect_scene_text(arena, &effect, name, texture, &request->scene);
    }
    return load_made_scene(request, text, scene, &terminal->log);
}

static bool load_scene(const cli_request *request, io_scene *scene, const io_log *log) {
    if (!io_scene_load(request->input, &request->scene, scene, log))
        return false;
    if (scene->body_count + scene->chain_count + scene->emitter_count == 0)
        io_say(log, IO_NOTE,
               "%s: it lists no \"soft_bodies\", \"chains\", \"jiggles\", \"deformers\" or "
               "\"emitters\", so only keys and clips move%s",
               request->input,
               io_has_spring_bones(scene->stage.first_avatar)
                   ? "; \"chains\": [{\"vrm\": true}] plays the avatar's spring bones"
                   : "");
    return true;
}

// A scene may have any name, so other files are told from one by how they start.
static bool may_be_scene(const char *path) {
    if (is_named_as_scene(path))
        return true;
    io_bytes text;
    sup_error error;
    if (!io_read_text(path, &text, &error))
        return error.status != SUP_ERROR_BAD_DATA; // loading says why it cannot be read
    char first = (char)text.data[strspn((const char *)text.data, " \t\n")];
    free(text.data);
    return first == '{' || first == '/';
}

bool cli_load_input(cli_request *request, io_scene *scene, cli_saved_scene *saved,
                    cli_terminal *terminal) {
    const char *path = request->input;
    *scene = (io_scene){0};
    *saved = (cli_saved_scene){0};
    if (request->input_text)
        return io_scene_load_text(path, request->input_text, &request->scene, scene,
                                  &terminal->log);
    if (io_is_model_path(path))
        return load_model(request, scene, saved, terminal);
    if (io_is_effect_path(path))
        return load_effect(request, scene, saved, terminal);
    if (io_has_extension(path, ".sup"))
        return io_read_cooked(path, &request->scene, scene, &terminal->log);
    if (may_be_scene(path))
        return load_scene(request, scene, &terminal->log);
    io_say(&terminal->log, IO_ERROR,
           "%s: neither a scene (.json, .sup) nor a model (%s) nor an effect (%s)", path,
           io_model_extensions().text, IO_EFFECT_EXTENSIONS);
    return false;
}
