// Gives assimp one file and no way to open another. Its own reading from memory falls back on the
// disk for any file that the first one names.
#ifndef IO_ASSIMP_LONE_FILE_H
#define IO_ASSIMP_LONE_FILE_H

#include "io/support/file.h"
#include <assimp/cimport.h>

#define AI_LONE_NAME "___model___" // as assimp's errors call it

const struct aiScene *ai_import_alone(io_bytes file, const char *extension,
                                      const struct aiPropertyStore *settings);

#endif
