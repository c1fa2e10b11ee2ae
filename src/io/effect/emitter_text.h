// Writes an effect as a scene's emitter.
#ifndef IO_EFFECT_EMITTER_TEXT_H
#define IO_EFFECT_EMITTER_TEXT_H

#include "io/effect/description.h"

// What goes between its braces: a key a line, indented as in a scene. `texture` is a JSON string,
// or null for the default sprite.
const char *io_emitter_keys(io_arena *arena, const io_effect *effect, double pixel_size,
                            const char *texture);

#endif
