// Names that read the same. macOS writes "é" as "e" and an accent, and other systems as one
// character. Names keep the form that their file gave them, and are compared in one form.
#ifndef IO_SUPPORT_SPELLING_H
#define IO_SUPPORT_SPELLING_H

#include "io/support/memory.h"

// In Unicode's NFC. May be `name` itself.
const char *io_composed(io_arena *arena, const char *name);

// The same, and without letter case in any alphabet: for comparing only.
const char *io_caseless(io_arena *arena, const char *name);

// Whether they differ at most in how their accents are stored.
bool io_same_name(const char *a, const char *b);

// The member of a JSON object whose key is `name`, as it is, composed or decomposed. Or null.
struct json_t;
struct json_t *io_get_named(const struct json_t *object, const char *name);

#endif
