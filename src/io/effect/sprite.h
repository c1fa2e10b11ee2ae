// An effect's texture. A failure's message gives the cause alone, or names the image's file.
#ifndef IO_EFFECT_SPRITE_H
#define IO_EFFECT_SPRITE_H

#include "io/effect/description.h"

// The image that the effect at `path` names.
bool io_load_sprite(io_arena *arena, const char *path, const char *name, io_effect_sprite *sprite,
                    sup_error *error);

// From base64 of an image, which may be in a gzip or zlib stream.
bool io_unpack_sprite(io_arena *arena, const char *text, io_effect_sprite *sprite,
                      sup_error *error);

// Keeps one square of a sheet, counting along the rows.
bool io_cut_sprite(io_effect_sprite *sprite, uint32_t side, uint32_t cell, sup_error *error);

// Gives a PNG's data: URI as a JSON string, or null if there are no pixels.
bool io_sprite_uri_text(io_arena *arena, const io_effect_sprite *sprite, const char **text,
                        sup_error *error);

#endif
