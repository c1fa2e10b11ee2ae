// The files of one bake. They replace their targets together, once all are whole.
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "cli/request.h"
#include "cli/terminal.h"
#include "io/support/output_file.h"

// Add the index of a texture's or a flipbook's -o to these two, for the files beside it.
enum { CLI_JSON_FILES = CLI_MAX_OUTPUTS, CLI_MESH_FILES = 2 * CLI_MAX_OUTPUTS };
enum { CLI_REPORT_FILE = 3 * CLI_MAX_OUTPUTS, CLI_SCENE_FILE, CLI_SPRITE_FILE, CLI_FILE_COUNT };

// Those of -o in their order, then those above. One that is not asked for is zeroed.
typedef struct cli_outputs {
    io_output_file files[CLI_FILE_COUNT];
} cli_outputs;

// Call it once the inputs are read: it refuses to overwrite one, or to write one file twice.
// `sprite_path` is the saved scene's, or null.
bool cli_open_outputs(cli_outputs *outputs, const cli_request *request, const char *sprite_path,
                      sup_error *error);

bool cli_commit_files(io_output_file *files, size_t count, const cli_terminal *terminal,
                      sup_error *error);

// Opens `files[index]`. Refuses a file that the `job`, such as "bake", has read, or that is
// already among `files`.
bool cli_open_file(io_output_file *files, size_t count, size_t index, const char *path,
                   const char *job, sup_error *error);

// Always call it last. What was not committed leaves no trace.
void cli_release_outputs(cli_outputs *outputs);

#endif
