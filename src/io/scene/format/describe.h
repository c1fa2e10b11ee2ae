// Joins keys with the rows of the parameter tables, for the JSON Schema and the reference page.
#ifndef IO_SCENE_FORMAT_DESCRIBE_H
#define IO_SCENE_FORMAT_DESCRIBE_H

#include "io/scene/format/format.h"

// The keys of an object, or of what is keyed or mapped, each with all that its row says of it.
const scene_key *scene_describe_keys(io_arena *arena, const scene_type *type);

// The same for a row alone.
scene_key scene_describe_row(io_arena *arena, const sup_param *row);

// Of the numbers that a value of this type holds. Empty for none.
const char *scene_unit_of(const scene_type *type);

// The shortest that reads back as the same float, such as "0.25" or "1e6".
const char *scene_limit_text(io_arena *arena, double number);

#endif
