// Loads what `bake` and `check` are given: a scene, a model to drop, or a particle effect.
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "cli/request.h"
#include "cli/terminal.h"

// What --save-scene writes, in the request's arena.
typedef struct cli_saved_scene {
    const char *text;
    const char *sprite_path; // null unless it needs a PNG beside it
    io_image sprite;
} cli_saved_scene;

// Fills `saved` if the request asks for it. Either way, call io_scene_free().
bool cli_load_input(cli_request *request, io_scene *scene, cli_saved_scene *saved,
                    cli_terminal *terminal);

#endif
