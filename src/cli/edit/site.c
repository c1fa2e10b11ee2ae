#include "cli/edit/site.h"

#include "io/effect/effect.h"
#include "io/model/read.h"
#include "io/support/file.h"
#include <string.h>

enum { LONGEST_PATH = 1000 };

edit_kind edit_kind_of(const char *path) {
    static const struct {
        const char *extension;
        edit_kind kind;
    } kinds[] = {{".json", EDIT_SCENE},     {".jsonc", EDIT_SCENE},   {".png", EDIT_IMAGE},
                 {".jpg", EDIT_IMAGE},      {".jpeg", EDIT_IMAGE},    {".webp", EDIT_IMAGE},
                 {".tga", EDIT_IMAGE},      {".bmp", EDIT_IMAGE},     {".gif", EDIT_IMAGE},
                 {".tif", EDIT_IMAGE},      {".tiff", EDIT_IMAGE},    {".psd", EDIT_IMAGE},
                 {".vrma", EDIT_ANIMATION}, {".mtl", EDIT_COMPANION}, {".bin", EDIT_COMPANION},
                 {".ktx2", EDIT_COMPANION}, {".sup", EDIT_OUTPUT},    {".pc2", EDIT_OUTPUT},
                 {".mdd", EDIT_OUTPUT},     {".csv", EDIT_OUTPUT},    {".exr", EDIT_OUTPUT}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (io_has_extension(path, kinds[i].extension))
            return kinds[i].kind;
    return io_is_model_path(path)    ? EDIT_MODEL
           : io_is_effect_path(path) ? EDIT_EFFECT
                                     : EDIT_UNKNOWN;
}

// Null if it is plain.
static const char *fault_of(const char *path) {
    for (const char *at = path; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\\')
            return "a name may hold no backslash or control character";
    if (strchr("./", *path) || strstr(path, "/.") || strstr(path, "//"))
        return "it is hidden, or outside the editor's folder";
    return strlen(path) > LONGEST_PATH ? "the name is too long" : NULL;
}

bool edit_is_plain_path(const char *path) {
    return !fault_of(path);
}

bool edit_check_path(const edit_site *site, const char *path, sup_error *error) {
    if (!path)
        return IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "the request names no file");
    if (site->file && strcmp(path, site->file) == 0)
        return true;
    const char *fault = fault_of(path);
    if (fault)
        return IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%.100s: %s", path, fault);
    return edit_kind_of(path) != EDIT_UNKNOWN ||
           IO_FAIL(error, SUP_ERROR_UNSUPPORTED, "%s: it is not a kind of file that Supple uses",
                   path);
}
