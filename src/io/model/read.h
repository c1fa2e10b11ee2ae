// Readers of model files. Each fills a model fresh from io_model_init(), which the caller frees
// whether or not it succeeds.
#ifndef IO_MODEL_READ_H
#define IO_MODEL_READ_H

#include "io/model/model.h"

// Whether the extension is that of a model format.
bool io_is_model_path(const char *path);

typedef struct io_extension_list {
    char text[128];
} io_extension_list;

// Those extensions, for a message: ".glb, .gltf, ... or .stl".
io_extension_list io_model_extensions(void);

// Picks the reader by extension.
bool io_read_model(const char *path, io_model *model, const io_log *log, sup_error *error);

bool io_read_gltf(const char *path, io_model *model, const io_log *log, sup_error *error);
bool io_read_obj(const char *path, io_model *model, const io_log *log, sup_error *error);

// X3D, FBX, PLY, STL and DAE.
bool io_read_with_assimp(const char *path, io_model *model, const io_log *log, sup_error *error);

#endif
