#include "fuzz/targets.h"

#include "cli/edit/calls.h"
#include "fuzz/playing.h"
#include "io/effect/effect.h"
#include "io/scene/document.h"
#include <stdlib.h>
#include <string.h>

// Whether a number is within its limit, and yet asks for minutes of honest work.
static bool is_heavy(const scene_value *value, const char *key) {
    static const struct {
        const char *key;
        double light, refused;
    } sizes[] = {{"vertices", 40, 1e7},    {"segments", 8, 1e7},  {"count", 12, 1e9},
                 {"subdivisions", 2, 100}, {"subdivide", 2, 100}, {"substeps", 30, 1e5},
                 {"max_substeps", 30, 1e5}};
    key = value->key ? value->key : key;
    double number = json_number_value(value->json);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        if (number > sizes[i].light && number < sizes[i].refused && !strcmp(key, sizes[i].key))
            return true;
    for (uint32_t i = 0; i < value->count; i++)
        if (is_heavy(&value->items[i], key))
            return true;
    return false;
}

static bool is_heavy_scene(const char *text) {
    io_arena arena = {0};
    const scene_value *root = scene_parse(&arena, "", text, NULL);
    bool heavy = root && is_heavy(root, "");
    json_decref(root ? root->json : NULL);
    io_arena_free(&arena);
    return heavy;
}

void fuzz_scene(const uint8_t *data, size_t size) {
    const char *path = write_input("input.scene", data, size);
    io_bytes text = {0};
    if (!io_read_text(path, &text, NULL) || !is_heavy_scene((const char *)text.data))
        play_scene(path, NULL);
    free(text.data);
}

void fuzz_effect(const uint8_t *data, size_t size) {
    const char *path = memmem(data, size, "plist", 5) ? "input.plist"
                       : size > 0 && data[0] == '<'   ? "input.pex"
                                                      : "input.psi";
    write_input(path, data, size);
    io_arena arena = {0};
    const char *emitter;
    sup_error error = {0};
    if (is_read(io_read_effect(&arena, path, IO_DEFAULT_PIXEL_SIZE, &emitter, NULL, &error), &error,
                path)) {
        const scene_value *root = scene_parse(&arena, path, emitter, NULL);
        REQUIRE(root);
        json_decref(root->json);
        play_scene("scene.json", io_arena_print(&arena, "{\"emitters\": [%s]}", emitter));
    }
    io_arena_free(&arena);
}

// A call as {"route", "path", "body"}: HTTP itself is libmicrohttpd's. Routes that write files or
// bake are left out.
void fuzz_editor(const uint8_t *data, size_t size) {
    json_t *request = json_loadb((const char *)data, size, 0, NULL);
    const char *name = json_string_value(json_object_get(request, "route"));
    const edit_route *route = name ? edit_find_route(name) : NULL;
    const json_t *arguments = json_object_get(request, "body");
    const char *text = json_string_value(json_object_get(arguments, "text"));
    char *body = json_dumps(arguments, JSON_ENCODE_ANY);
    if (route && body && route->handle != edit_save && route->handle != edit_upload &&
        route->handle != edit_export && !(text && is_heavy_scene(text))) {
        edit_call call = {.site = &(edit_site){.page = ".", .folder = "."},
                          .path = json_string_value(json_object_get(request, "path")),
                          .body = {(uint8_t *)body, strlen(body)}};
        edit_answer(route, &call);
    }
    free(body);
    json_decref(request);
}
