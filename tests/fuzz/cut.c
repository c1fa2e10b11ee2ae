// Usage: fuzz_cut STRIDE FILE INPUT
// Cuts FILE short, and reads INPUT, which is that file or one that names it. For every STRIDEth
// length and the last few, ending with the whole, it prints the outcome as a line of JSON.
#include "cli/edit/calls.h"
#include "cli/input.h"
#include "fuzz/targets.h"
#include "io/model/read.h"
#include "io/model_promises.h"
#include <stdlib.h>

enum { LAST_FEW = 16 };

static void note(io_severity severity, const char *message, void *list) {
    if (severity != IO_NOTE)
        json_array_append_new(list, edit_string(message));
}

// Also gives the number of triangles.
static bool read_model(const char *path, const io_log *log, json_int_t *triangles) {
    io_model model;
    io_model_init(&model);
    sup_error error;
    bool ok = io_read_model(path, &model, log, &error);
    if (ok)
        assert_model_keeps_promises(&model);
    else
        io_say(log, IO_ERROR, "%s", error.message);
    for (uint32_t i = 0; ok && i < model.mesh_count; i++)
        *triangles += model.meshes[i].triangle_count;
    io_model_free(&model);
    return ok;
}

static bool load(const char *path, const io_log *log) {
    cli_request request = {.command = CLI_CHECK, .input = path};
    io_scene scene;
    bool ok = cli_load_input(&request, &scene, &(cli_saved_scene){0}, &(cli_terminal){.log = *log});
    io_scene_free(&scene);
    io_arena_free(&request.arena);
    return ok;
}

int main(int count, char **arguments) {
    REQUIRE(count == 4);
    size_t stride = strtoul(arguments[1], NULL, 10);
    const char *path = arguments[2], *input = arguments[3];
    io_bytes whole;
    REQUIRE(stride > 0 && io_read_file(path, &whole, NULL));
    for (size_t length = 0; length <= whole.size; length++) {
        if (length % stride != 0 && length + LAST_FEW < whole.size)
            continue;
        write_input(path, whole.data, length);
        json_t *messages = json_array();
        io_log log = {note, messages};
        json_int_t triangles = 0;
        bool ok = io_is_model_path(input) ? read_model(input, &log, &triangles) : load(input, &log);
        edit_print_line(json_pack("{sI sb sI so}", "length", (json_int_t)length, "ok", ok,
                                  "triangles", triangles, "messages", messages));
    }
    free(whole.data);
    return 0;
}
