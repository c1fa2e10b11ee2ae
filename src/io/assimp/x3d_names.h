// The names of X3D's nodes and fields, by what becomes of them.
#ifndef IO_ASSIMP_X3D_NAMES_H
#define IO_ASSIMP_X3D_NAMES_H

#include <stdbool.h>

// Each name in a list has a space on both sides.
bool x3d_is_in(const char *list, const char *name);

extern const char x3d_kept_nodes[];      // assimp reads them
extern const char x3d_transform_nodes[]; // written as a Transform, so that their children are read
extern const char x3d_missed_nodes[];    // left out with a warning; any other is left out silently
extern const char x3d_numeric_fields[];
extern const char x3d_text_fields[];

#endif
