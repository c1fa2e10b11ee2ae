// Reads the particle effects of other programs: HGE's .psi, cocos2d's .plist and Starling's .pex.
#ifndef IO_EFFECT_EFFECT_H
#define IO_EFFECT_EFFECT_H

#include "io/support/memory.h"

#define IO_DEFAULT_PIXEL_SIZE 0.01 // m
#define IO_EFFECT_EXTENSIONS ".psi, .plist or .pex"

// Goes by the extension.
bool io_is_effect_path(const char *path);

// Gives the effect as the text of one item of a scene's "emitters", without a name: in the XY plane
// with Y up, and with any texture as a data: URI. `pixel_size` is in metres.
bool io_read_effect(io_arena *arena, const char *path, double pixel_size, const char **json_text,
                    const io_log *log, sup_error *error);

#endif
