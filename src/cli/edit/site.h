// The files that the editor deals in, and the names that the page may give them.
#ifndef CLI_EDIT_SITE_H
#define CLI_EDIT_SITE_H

#include "io/support/report.h"

typedef struct edit_site {
    const char *page;   // the folder of index.html
    const char *folder; // the scene's, which is the current one
    const char *file;   // in it, that the command line names; or null
} edit_site;

typedef enum edit_kind {
    EDIT_UNKNOWN,
    EDIT_SCENE,
    EDIT_MODEL,
    EDIT_IMAGE,
    EDIT_EFFECT,
    EDIT_ANIMATION,
    EDIT_COMPANION, // of a model
    EDIT_OUTPUT
} edit_kind;

// By its extension.
edit_kind edit_kind_of(const char *path);

// Whether it leads down from a folder, by names that are neither hidden nor "..".
bool edit_is_plain_path(const char *path);

// It must be plain and of a known kind, unless the command line names it. The fence checks links.
bool edit_check_path(const edit_site *site, const char *path, sup_error *error);

#endif
