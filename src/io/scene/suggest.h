// Advice for a name that is not known.
#ifndef IO_SCENE_SUGGEST_H
#define IO_SCENE_SUGGEST_H

#include "io/support/memory.h"

// A list of names that ends with null.
#define IO_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// The index of `name` in `names`, or -1.
int io_find_name(const char *const *names, const char *name);

// The one of `names` that `word` looks like a slip for, or null.
const char *io_nearest_name(const char *word, const char *const *names);

// The one of `keys` that means what other tools call `word`, or null.
const char *io_key_for_term(const char *word, const char *const *keys);

// Such as `"a", "b" or "c"`. A long list is cut short.
const char *io_list_names(io_arena *arena, const char *const *names);

// Such as `did you mean "a" or "b"?`, or the whole list if none is near. `word` may be a pattern.
const char *io_suggest(io_arena *arena, const char *word, const char *const *names);

#endif
