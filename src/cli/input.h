// Loads what `bake` and `check` are given: a scene, or a model to drop.
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "cli/request.h"
#include "cli/terminal.h"

// `saved_text` gets what --save-scene is to hold, in the request's arena. Either way, call
// io_scene_free().
bool cli_load_input(cli_request *request, io_scene *scene, const char **saved_text,
                    cli_terminal *terminal);

#endif
