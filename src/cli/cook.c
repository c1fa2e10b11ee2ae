#include "cli/cook.h"

#include "cli/input.h"
#include "cli/outputs.h"
#include "io/cooked/cooked.h"
#include "io/support/file.h"

enum { MOST_KEPT_OPEN = 128 }; // some systems let a process open only 256 files

// The textures go first, so that a game that watches the .sup finds them there.
static bool write_files(cli_request *request, const io_cooked *cooked, const cli_terminal *terminal,
                        sup_error *error) {
    const char *path = request->outputs[0];
    int folder = (int)(io_file_name(path) - path);
    uint32_t count = cooked->image_count + 1;
    io_output_file *files = IO_ARENA_NEW(&request->arena, io_output_file, count);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        const io_image *image = i < cooked->image_count ? &cooked->images[i] : NULL;
        ok = cli_open_file(
            files, count, i,
            image ? io_arena_print(&request->arena, "%.*s%s", folder, path, image->name) : path,
            "cook", error);
        if (ok)
            (void)fwrite(image ? image->data : cooked->bytes, 1, image ? image->size : cooked->size,
                         files[i].stream);
        if (ok && i >= MOST_KEPT_OPEN)
            ok = io_output_close(&files[i], error);
    }
    ok = ok && cli_commit_files(files, count, terminal, error);
    for (uint32_t i = 0; i < count; i++)
        io_output_release(&files[i]);
    return ok;
}

static bool cook(cli_request *request, io_scene *scene, const cli_terminal *terminal,
                 sup_error *error) {
    io_cooked cooked;
    if (io_cook(scene, request->scene.writer, io_path_stem(&request->arena, request->outputs[0]),
                &cooked, &terminal->log, error))
        return write_files(request, &cooked, terminal, error);
    io_add_context(error, "%s", request->input);
    return false;
}

bool cli_cook(cli_request *request, cli_terminal *terminal) {
    io_output_clean_up_on_exit();
    sup_error error;
    if (sup_scene_writer_create(NULL, &request->scene.writer, &error) != SUP_OK)
        return cli_fail(terminal, &error);
    io_scene scene;
    cli_saved_scene unused;
    bool ok = cli_load_input(request, &scene, &unused, terminal) &&
              (cook(request, &scene, terminal, &error) || cli_fail(terminal, &error));
    io_scene_free(&scene);
    sup_scene_writer_destroy(request->scene.writer);
    return ok;
}
