#include "cli/outputs.h"

#include "cli/formats.h"
#include "cli/vat.h"
#include "io/support/file.h"
#include <string.h>
#include <sys/stat.h>

// Neither file need exist yet, but their folders do: each holds a temporary file.
static bool same_target(const io_output_file *a, const io_output_file *b) {
    if (a->inode && a->inode == b->inode && a->device == b->device)
        return a->target_path || b->target_path; // two may add to one log
    if (!a->target_path || !b->target_path ||
        strcmp(io_file_name(a->target_path), io_file_name(b->target_path)) != 0)
        return false;
    io_arena arena = {0};
    const char *a_folder = io_real_folder(&arena, a->target_path);
    const char *b_folder = io_real_folder(&arena, b->target_path);
    bool is_same = a_folder && b_folder && strcmp(a_folder, b_folder) == 0;
    io_arena_free(&arena);
    return is_same;
}

bool cli_open_file(io_output_file *files, size_t count, size_t index, const char *path,
                   const char *job, sup_error *error) {
    if (io_was_read(strcmp(path, "-") == 0 ? "/dev/stdout" : path))
        return IO_FAIL(error, SUP_ERROR_IO,
                       "%s: this %s reads that file, and would overwrite it; choose another name",
                       path, job);
    if (!io_output_open(&files[index], path, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (i != index && same_target(&files[i], &files[index]))
            return IO_FAIL(error, SUP_ERROR_IO, "%s: two outputs name this file", path);
    return true;
}

static bool open_output(cli_outputs *outputs, size_t index, const char *path, sup_error *error) {
    return !path || cli_open_file(outputs->files, CLI_FILE_COUNT, index, path, "bake", error);
}

static bool open_files_beside(cli_outputs *outputs, const cli_request *request, uint32_t output,
                              sup_error *error) {
    const char *path = request->outputs[output];
    const cli_format *format = cli_find_format(path, NULL);
    if (!format->is_flipbook &&
        (!format->is_texture || cli_first_texture_named(request, output) != output))
        return true;
    io_arena arena = {0};
    bool ok = open_output(outputs, CLI_JSON_FILES + output,
                          cli_beside_texture(&arena, path, "json"), error) &&
              (format->is_flipbook || open_output(outputs, CLI_MESH_FILES + output,
                                                  cli_beside_texture(&arena, path, "glb"), error));
    io_arena_free(&arena);
    return ok;
}

bool cli_open_outputs(cli_outputs *outputs, const cli_request *request, const char *sprite_path,
                      sup_error *error) {
    for (uint32_t i = 0; i < request->output_count; i++)
        if (!open_output(outputs, i, request->outputs[i], error) ||
            !open_files_beside(outputs, request, i, error))
            return false;
    return open_output(outputs, CLI_REPORT_FILE, request->report, error) &&
           open_output(outputs, CLI_SCENE_FILE, request->saved_scene, error) &&
           open_output(outputs, CLI_SPRITE_FILE, sprite_path, error);
}

static void announce(const char *path, const cli_terminal *terminal) {
    const io_log *log = &terminal->log;
    struct stat status;
    double bytes = stat(path, &status) == 0 ? (double)status.st_size : 0;
    if (terminal->note_file)
        terminal->note_file(path, bytes, terminal->user);
    else if (bytes >= 1e6)
        io_say(log, IO_NOTE, "Wrote %s (%.1f MB)", path, bytes / 1e6);
    else
        io_say(log, IO_NOTE, "Wrote %s (%.1f kB)", path, bytes / 1e3);
}

bool cli_commit_files(io_output_file *files, size_t count, const cli_terminal *terminal,
                      sup_error *error) {
    if (!io_output_commit_all(files, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (files[i].target_path)
            announce(files[i].path, terminal);
    return true;
}

void cli_release_outputs(cli_outputs *outputs) {
    for (size_t i = 0; i < CLI_FILE_COUNT; i++)
        io_output_release(&outputs->files[i]);
}
