#include "io/model/read.h"

#include "io/support/file.h"

typedef struct format {
    const char *extension;
    bool (*read)(const char *path, io_model *model, const io_log *log, sup_error *error);
} format;

static const format formats[] = {{".glb", io_read_gltf},        {".gltf", io_read_gltf},
                                 {".vrm", io_read_gltf},        {".vrma", io_read_gltf},
                                 {".obj", io_read_obj},         {".fbx", io_read_with_assimp},
                                 {".dae", io_read_with_assimp}, {".x3d", io_read_with_assimp},
                                 {".ply", io_read_with_assimp}, {".stl", io_read_with_assimp}};

static const format *format_of(const char *path) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (io_has_extension(path, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool io_is_model_path(const char *path) {
    return format_of(path) != NULL;
}

bool io_read_model(const char *path, io_model *model, const io_log *log, sup_error *error) {
    const format *known = format_of(path);
    if (!known)
        return IO_FAIL(error, SUP_ERROR_UNSUPPORTED,
                       "%s: not a model format that Supple reads; export it as .glb, .gltf, .vrm, "
                       ".obj, .fbx, .dae, .x3d, .ply or .stl",
                       path);
    return known->read(path, model, log, error);
}
