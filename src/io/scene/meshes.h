// The files and shapes that a scene's keys name.
#ifndef IO_SCENE_MESHES_H
#define IO_SCENE_MESHES_H

#include "io/scene/loader.h"
#include "io/support/file.h"

// The path of the file that the string `value` names, or null.
const char *scene_file_path(scene_reader *reader, const scene_value *value);

// Reads the file that the string `value` names into a model fresh from io_model_init().
bool scene_read_model_file(scene_loader *loader, const scene_value *value, io_model *model);

// The same for an image's bytes, which the caller frees. Returns its path, or null.
const char *scene_read_image_file(scene_reader *reader, const scene_value *value, io_bytes *bytes);

// Reads a `mesh` key, and returns the index of a mesh on the stage, or IO_NONE after an error.
// Keys that say the same give the same mesh.
uint32_t scene_read_mesh(scene_loader *loader, const scene_value *value, scene_mesh_origin *origin);

// Counts them towards the scene's limit, and returns false once it is passed.
bool scene_count_vertices(scene_loader *loader, const scene_value *value, size_t count);

#endif
