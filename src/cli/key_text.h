// A scene's key in words, as Markdown, for the reference page and for an editor's hints.
#ifndef CLI_KEY_TEXT_H
#define CLI_KEY_TEXT_H

#include "io/scene/format/describe.h"

// Such as "number, [keys](#keys) or [mapped](#mapped-values)".
const char *cli_forms_text(io_arena *arena, const scene_type *type);

// Such as "0 to 1". Empty if it holds no numbers of its own.
const char *cli_range_text(io_arena *arena, const scene_type *type);

// Empty if it has no default.
const char *cli_default_text(io_arena *arena, const scene_key *key);

// Such as "[Soft bodies](#soft-bodies)", with `text` in place of the title if that is given.
const char *cli_link_text(io_arena *arena, const char *text, const char *title);

// Such as "`a`, `b` or `c`". `names` ends with null, and `mark` stands on both sides of each.
const char *cli_list_text(io_arena *arena, const char *const *names, const char *mark,
                          const char *last_joint);

#endif
