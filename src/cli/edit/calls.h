// What the page may POST. docs/editor-server.md lists the routes, and what each takes and answers.
#ifndef CLI_EDIT_CALLS_H
#define CLI_EDIT_CALLS_H

#include "cli/edit/site.h"
#include "io/support/file.h"
#include <jansson.h>

// A request holds a scene as a JSON string, whose escapes may double it.
enum {
    EDIT_MAX_SCENE_MIB = 32,
    EDIT_MAX_REQUEST_MIB = 2 * EDIT_MAX_SCENE_MIB + 1,
    EDIT_MAX_UPLOAD_MIB = 512
};

typedef struct edit_call {
    const edit_site *site;
    const char *path; // checked, if the route needs one
    io_bytes body;
    json_t *arguments; // the body, unless the route takes bytes
    const char *text;  // the scene among them, if the route needs one
    json_t *parsed;    // that scene, once something has needed it as JSON
    json_t *answer;    // an object to fill
    io_bytes *attachments;
    size_t attachment_count;
    io_arena arena;
} edit_call;

typedef bool edit_handler(edit_call *call, sup_error *error);

typedef struct edit_route {
    const char *name;
    edit_handler *handle;
    bool needs_path, needs_text, takes_bytes;
    bool is_long; // it has no time limit
} edit_route;

edit_handler edit_start, edit_list, edit_open, edit_save, edit_upload, edit_cook, edit_weigh,
    edit_export;

// Null if there is none.
const edit_route *edit_find_route(const char *name);

// Prints the response.
void edit_answer(const edit_route *route, edit_call *call);

// Prints a line of it at once, and releases `line`.
void edit_print_line(json_t *line);

// Of text that may not be UTF-8, as a name from a file may not.
json_t *edit_string(const char *text);

// Null unless that argument is a string.
const char *edit_argument(const edit_call *call, const char *name);

// The bytes are copied.
void edit_attach(edit_call *call, const void *data, size_t size);

// Those above `path` that the fence allows. Writing the file tells of any that it does not.
bool edit_make_folders(io_arena *arena, const char *path, sup_error *error);

// Tells one content from another, though not one that is made to deceive.
const char *edit_stamp(io_arena *arena, const void *data, size_t size);

// Of its text as UTF-8. Opening and saving share it, so that what was saved opens again.
bool edit_check_scene_size(const char *path, size_t size, sup_error *error);

#endif
