// Gives the text of a scene, or of one that is made for a model or an effect.
#include "cli/edit/problems.h"
#include "io/effect/effect.h"
#include "io/effect/sprite.h"
#include "io/model/read.h"
#include "io/scene/effect_scene.h"
#include "io/scene/standing.h"
#include "io/scene/writing.h"
#include <stdlib.h>
#include <string.h>

// Puts back the byte-order mark and each CRLF that reading `file` as text took, for a save to keep.
static const char *as_written(io_arena *arena, const char *text, const char *file) {
    size_t mark = strncmp(file, SCENE_UTF8_MARK, 3) == 0 ? 3 : 0;
    char *result = IO_ARENA_NEW(arena, char, mark + 2 * strlen(text) + 1), *next = result + mark;
    memcpy(result, file, mark);
    for (; *text; *next++ = *text++) {
        if (*text != '\n')
            continue;
        file += strcspn(file, "\r\n");
        if (strncmp(file, "\r\n", 2) == 0)
            *next++ = *file++;
        file += *file != '\0';
    }
    return result;
}

static const char *read_scene(edit_call *call, sup_error *error) {
    // The stamp is taken first, so that a change in between is a conflict and is not lost.
    io_bytes bytes, text;
    if (!io_read_file(call->path, &bytes, error))
        return NULL;
    json_object_set_new(call->answer, "stamp",
                        json_string(edit_stamp(&call->arena, bytes.data, bytes.size)));
    if (bytes.size <= (size_t)EDIT_MAX_REQUEST_MIB << 20) // UTF-16 may halve
        io_convert_to_utf8(&bytes);
    const char *file = io_arena_adopt(&call->arena, bytes.data);
    if (!edit_check_scene_size(call->path, bytes.size, error) ||
        !io_read_text(call->path, &text, error))
        return NULL;
    const char *read = io_arena_adopt(&call->arena, text.data);
    const scene_value *root = scene_parse(&call->arena, call->path, read, error);
    if (!root)
        return NULL;
    bool is_scene = json_is_object(root->json) && !scene_member(root, "asset");
    json_decref(root->json);
    if (is_scene)
        return as_written(&call->arena, read, file);
    io_describe(error, SUP_ERROR_BAD_DATA, "%s: it is JSON, but not a scene", call->path);
    return NULL;
}

static const char *stand_model(edit_call *call, const char *scene_path, sup_error *error) {
    io_model model;
    io_model_init(&model);
    // Cooking gives the warnings.
    const char *text = io_read_model(call->path, &model, NULL, error)
                           ? io_standing_text(&call->arena, &model, call->path, scene_path, error)
                           : NULL;
    io_model_free(&model);
    return text;
}

static const char *play_effect(edit_call *call, const char *scene_path, const io_log *log,
                               sup_error *error) {
    io_arena *arena = &call->arena;
    io_effect effect;
    const char *texture;
    if (!io_describe_effect(arena, call->path, &effect, log, error) ||
        !io_sprite_uri_text(arena, &effect.sprite, &texture, error))
        return NULL;
    if (texture && effect.sprite.file &&
        !(texture = io_path_text(arena, scene_path, effect.sprite.file, error)))
        return NULL;
    return io_effect_scene_text(arena, &effect, io_path_stem(arena, call->path), texture,
                                &(io_scene_options){0});
}

// A made scene names its files from where "scene" is, or else from beside them.
bool edit_open(edit_call *call, sup_error *error) {
    const char *scene_path = edit_argument(call, "scene");
    scene_path = scene_path ? scene_path : call->path;
    if (!edit_check_path(call->site, scene_path, error))
        return false;
    edit_kind kind = edit_kind_of(call->path);
    if (kind == EDIT_ANIMATION)
        return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                       "%s: it is only an animation; open an avatar, and choose this as its clip",
                       call->path);
    if (kind > EDIT_MODEL && kind != EDIT_EFFECT)
        return IO_FAIL(error, SUP_ERROR_UNSUPPORTED, "%s: neither a scene, a model nor an effect",
                       call->path);
    edit_problems problems;
    edit_gather_problems(&problems, call);
    const char *text = kind == EDIT_MODEL    ? stand_model(call, scene_path, error)
                       : kind == EDIT_EFFECT ? play_effect(call, scene_path, &problems.log, error)
                                             : read_scene(call, error);
    if (text)
        json_object_set_new(call->answer, "text", edit_string(text));
    return text != NULL;
}
