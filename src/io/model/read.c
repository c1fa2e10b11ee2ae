#include "io/model/read.h"

#include "io/model/twins.h"
#include "io/support/file.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct format {
    const char *extension;
    bool (*read)(const char *path, io_model *model, const io_log *log, sup_error *error);
} format;

// A .vrma holds clips and no mesh, so lists for users leave it out.
static const format animation_format = {".vrma", io_read_gltf};

static const format formats[] = {
    {".glb", io_read_gltf},        {".gltf", io_read_gltf},       {".vrm", io_read_gltf},
    {".obj", io_read_obj},         {".fbx", io_read_with_assimp}, {".dae", io_read_with_assimp},
    {".x3d", io_read_with_assimp}, {".ply", io_read_with_assimp}, {".stl", io_read_with_assimp}};

static const format *format_of(const char *path) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (io_has_extension(path, formats[i].extension))
            return &formats[i];
    return io_has_extension(path, animation_format.extension) ? &animation_format : NULL;
}

io_extension_list io_model_extensions(void) {
    io_extension_list list = {0};
    size_t count = sizeof formats / sizeof *formats;
    for (size_t i = 0; i < count; i++) {
        const char *between = i + 1 < count ? ", " : " or ";
        size_t length = strlen(list.text);
        (void)snprintf(list.text + length, sizeof list.text - length, "%s%s", i ? between : "",
                       formats[i].extension);
    }
    return list;
}

bool io_is_model_path(const char *path) {
    return format_of(path) != NULL;
}

// What a clone holds in place of a large file until it is fetched.
static bool is_lfs_pointer(const char *path) {
    static const char start[] = "version https://git-lfs";
    struct stat status;
    io_bytes file = {0};
    bool is_pointer = stat(path, &status) == 0 && status.st_size < 1024 &&
                      io_read_file(path, &file, NULL) &&
                      strncmp((const char *)file.data, start, strlen(start)) == 0;
    free(file.data);
    return is_pointer;
}

bool io_read_model(const char *path, io_model *model, const io_log *log, sup_error *error) {
    const format *known = format_of(path);
    if (!known)
        return IO_FAIL(error, SUP_ERROR_UNSUPPORTED,
                       "%s: not a model format that Supple reads; export it as %s", path,
                       io_model_extensions().text);
    if (is_lfs_pointer(path))
        return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                       "%s: is a Git LFS pointer, not the model; run `git lfs pull`", path);
    if (!known->read(path, model, log, error))
        return false;
    if (io_absorb_twins(model, path, log, error))
        return true;
    io_add_context(error, "%s", path);
    return false;
}
