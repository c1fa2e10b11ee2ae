// Rewrites an X3D file in the part of the format that assimp reads correctly. Left to itself,
// assimp refuses comments and nodes that it does not know, takes "1,2" for one number, ignores
// units, and gives each vertex one UV, normal and colour whatever the faces say.
#ifndef IO_ASSIMP_X3D_H
#define IO_ASSIMP_X3D_H

#include "io/support/file.h"

// Replaces `text`. Needs the C locale.
bool x3d_simplify(const char *path, io_bytes *text, const io_log *log, sup_error *error);

// Undoes a URL's %XX escapes. A simplified file names its textures in that form.
const char *x3d_decode_url(io_arena *arena, const char *url);

#endif
