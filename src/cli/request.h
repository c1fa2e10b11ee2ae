// What the command line asks for.
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "io/output/vat/layout.h"
#include "io/scene/scene.h"

#define CLI_MAX_OUTPUTS 64
#define CLI_MAX_READABLE 64
#define CLI_MAX_THREADS 256

enum { CLI_DONE = 0, CLI_FAILED = 1, CLI_BAD_USAGE = 2 }; // exit statuses

typedef enum cli_command {
    CLI_BAKE,
    CLI_COOK,
    CLI_CHECK,
    CLI_INFO,
    CLI_PARAMETERS,
    CLI_SCHEMA,
    CLI_EDIT
} cli_command;

// What is not given is null or 0.
typedef struct cli_request {
    io_arena arena;
    cli_command command;
    bool wants_help, wants_version, as_json;
    const char *input;
    const char *input_text; // of a scene, in place of what its file holds
    const char *outputs[CLI_MAX_OUTPUTS];
    uint32_t output_count;
    const char *report, *saved_scene;
    const char *object, *material;
    io_scene_options scene;
    uint32_t threads;
    uint32_t preview_width, preview_height;
    uint32_t shows; // CLI_SHOW_* bits
    io_vat_options vat;
    uint32_t bits;            // a channel of a texture
    const char *texture_flag; // one that was given, of those that only a texture needs
    const char *readable[CLI_MAX_READABLE]; // by the editor, outside its folder
    uint32_t readable_count, port;
    bool opens_no_browser;
} cli_request;

// `arguments` follow the program's name and end with null. Returns false for bad usage. Either way,
// free the request's arena.
bool cli_parse(char **arguments, cli_request *request, sup_error *error);

#endif
