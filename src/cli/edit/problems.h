// Turns the io library's messages into the page's problems, each with its place in the scene.
#ifndef CLI_EDIT_PROBLEMS_H
#define CLI_EDIT_PROBLEMS_H

#include "cli/edit/calls.h"
#include "io/scene/document.h"

typedef struct edit_problems {
    io_log log;
    const char *path;
    bool has_scene;
    const scene_value *root; // null without a scene that is JSON
    json_t *list;            // the answer's "problems"
} edit_problems;

// `log` then points to it, so it must not move.
void edit_gather_problems(edit_problems *problems, edit_call *call);

// The keys and indices in "FILE:LINE: KEY", as a list.
json_t *edit_path_of_place(const edit_problems *problems, const char *place);

// The message of the first error, or null.
const char *edit_first_error(const edit_problems *problems);

#endif
