// A twin is a copy of a mesh, called @2m_NAME, whose UVs are a deformer's weights.
#ifndef IO_MODEL_TWINS_H
#define IO_MODEL_TWINS_H

#include "io/model/model.h"

#define IO_TWIN_PREFIX "@2m_"
#define IO_TWIN_ATTRIBUTE "_TWIN" // the weight, and the second weight

bool io_is_twin_name(const char *name);

// As an OBJ file's mesh has, until they are absorbed.
bool io_has_twin_parts(const io_mesh *mesh);

// The length of the name without what Blender's X3D exporter adds to an object's.
size_t io_plain_name_length(const char *name);

// Gives each twin's UVs to its original as IO_TWIN_ATTRIBUTE, lists it in `twins`, and takes its
// faces out of the model. `path` is for warnings; the error names no file.
bool io_absorb_twins(io_model *model, const char *path, const io_log *log, sup_error *error);

// Two floats a vertex, or null if the mesh had no twin.
float *io_twin_weights(const io_mesh *mesh);

#endif
