#include "io/model/read.h"

#include "io/gltf/reader.h"
#include <stdlib.h>

bool io_read_gltf(const char *path, io_model *model, const io_log *log, sup_error *error) {
    sup_error unwanted;
    gltf_reader reader = {.path = path,
                          .model = model,
                          .log = log,
                          .error = error ? error : &unwanted,
                          .file_indices = json_object()};
    bool ok = gltf_read_container(&reader) && gltf_check_requirements(&reader) &&
              gltf_read_meshes(&reader) && gltf_read_nodes(&reader) && gltf_read_skins(&reader) &&
              gltf_read_clips(&reader) && gltf_read_materials(&reader) &&
              gltf_keep_avatar(&reader) && gltf_read_springs(&reader);
    json_decref(reader.root);
    json_decref(reader.file_indices);
    free(reader.files);
    io_arena_free(&reader.scratch);
    return ok;
}
