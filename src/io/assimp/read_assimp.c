// Reads X3D, FBX, PLY, STL and DAE files with assimp.
#include "io/model/read.h"

#include "io/assimp/checks.h"
#include "io/assimp/convert.h"
#include "io/assimp/guard.h"
#include "io/assimp/lone_file.h"
#include "io/assimp/x3d.h"
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Many times what sound files take, so that a slow machine reads what a fast one does.
#define BASE_SECONDS 10.0
#define SECONDS_PER_BYTE 4e-6
#define BASE_BYTES 1e9
#define BYTES_PER_BYTE 200.0

static const char *const extensions[] = {
    [AI_FBX] = ".fbx", [AI_DAE] = ".dae", [AI_X3D] = ".x3d", [AI_PLY] = ".ply", [AI_STL] = ".stl"};

static ai_format format_of(const char *path) {
    ai_format format = AI_FBX;
    while (format < AI_STL && !io_has_extension(path, extensions[format]))
        format++;
    return format;
}

static bool starts_with(io_bytes file, const char *start) {
    return strncmp((const char *)file.data, start, strlen(start)) == 0;
}

static bool is_binary(ai_format format, io_bytes file) {
    bool is_utf16 = starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF");
    size_t header_size = file.size < 4096 ? file.size : 4096;
    if (format == AI_PLY)
        return memmem(file.data, header_size, "\nformat binary", strlen("\nformat binary"));
    if (format == AI_STL) // many binary files start with "solid" too
        return !is_utf16 && memchr(file.data, 0, header_size);
    return format == AI_FBX && starts_with(file, "Kaydara FBX Binary");
}

// The bytes to give to assimp, which takes text only as UTF-8.
static bool prepare(const char *path, ai_format format, io_bytes *file, const io_log *log,
                    sup_error *error) {
    if (!io_read_file(path, file, error))
        return false;
    if (file->size == 0)
        return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s: is empty", path);
    if (starts_with(*file, "\x1F\x8B"))
        return IO_FAIL(error, SUP_ERROR_UNSUPPORTED, "%s: is compressed; unpack it with gunzip",
                       path);
    bool is_text = !is_binary(format, *file);
    if (is_text) {
        free(file->data);
        if (!io_read_text(path, file, error))
            return false;
    }
    if (format == AI_STL)
        return is_text ? io_check_text_stl(path, *file, error)
                       : io_check_binary_stl(path, file, error);
    if (format == AI_PLY)
        return io_check_ply(path, file, error);
    return format != AI_X3D || x3d_simplify(path, file, log, error);
}

static const struct aiScene *import(ai_format format, io_bytes file) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    const struct aiScene *scene = ai_import_alone(file, extensions[format], settings);
    aiReleasePropertyStore(settings);
    return scene;
}

static bool explain_refusal(const char *path, ai_format format, io_bytes file, sup_error *error) {
    if (format == AI_DAE && !io_check_xml(path, file, error))
        return false;
    const char *cause = aiGetErrorString();
    if (strstr(cause, "old format version"))
        return IO_FAIL(error, SUP_ERROR_UNSUPPORTED,
                       "%s: is older than FBX 2011; export it again in a later version", path);
    int length = (int)strcspn(cause, "\n");
    if (strstr(cause, AI_LONE_NAME))
        return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s: is damaged, or not a %s file", path,
                       extensions[format]);
    return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s: may be damaged or cut short; assimp says: %.*s",
                   path, length, cause);
}

static bool read_unguarded(const char *path, io_model *model, const io_log *log, sup_error *error) {
    ai_converter c = {
        .path = path, .format = format_of(path), .model = model, .log = log, .error = error};
    io_bytes file;
    bool ok = prepare(path, c.format, &file, log, error);
    if (ok) {
        errno = 0;
        c.scene = import(c.format, file);
        if (errno == ENOMEM && !(c.scene && c.scene->mNumMeshes)) // it would blame the file
            io_out_of_memory();
        ok = c.scene || explain_refusal(path, c.format, file, error);
    }
    free(file.data);
    if (ok && !ai_convert(&c)) {
        io_add_context(error, "%s", path);
        return false;
    }
    return ok;
}

bool io_read_with_assimp(const char *path, io_model *model, const io_log *log, sup_error *error) {
    struct stat status;
    double size = io_exists(path) && stat(path, &status) == 0 ? (double)status.st_size : 0;
    io_allowance allowance = {BASE_SECONDS + SECONDS_PER_BYTE * size,
                              BASE_BYTES + BYTES_PER_BYTE * size};
    return io_read_guarded(read_unguarded, allowance, path, model, log, error);
}
