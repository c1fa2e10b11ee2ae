#include "io/support/fence.h"

#include "io/support/file.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct place {
    char *path; // from the root, past any links
    bool is_writable;
} place;

static place *places;
static size_t place_count;
static bool *has_refused_to_replace;

bool io_fence_add(const char *path, bool is_writable, sup_error *error) {
    char *real = realpath(path, NULL);
    if (!real)
        return IO_FAIL(error, SUP_ERROR_IO, "%s: cannot read it: %s", path, strerror(errno));
    *IO_APPEND(places, place_count) = (place){real, is_writable};
    return true;
}

// Where `path` leads, or else the nearest folder above it that exists. Null for a link to nowhere,
// since writing to that would make a file wherever it points.
static const char *resolve(io_arena *arena, const char *path) {
    for (;;) {
        const char *real = io_arena_adopt(arena, realpath(*path ? path : ".", NULL));
        struct stat status;
        if (real || !*path || errno == ENAMETOOLONG || lstat(path, &status) == 0)
            return real;
        int length = (int)(io_file_name(path) - path);
        path = io_arena_print(arena, "%.*s", length > 1 ? length - 1 : length, path);
    }
}

static bool holds(const char *path, bool to_write) {
    io_arena arena = {0};
    const char *real = resolve(&arena, path);
    bool is_held = false;
    for (const place *at = places; real && at < places + place_count; at++) {
        size_t length = at->path[1] ? strlen(at->path) : 0;
        is_held |= (at->is_writable || !to_write) && strncmp(real, at->path, length) == 0 &&
                   (real[length] == '/' || !real[length]);
    }
    io_arena_free(&arena);
    return is_held;
}

bool io_fence_lets_read(const char *path, sup_error *error) {
    return place_count == 0 || holds(path, false) ||
           IO_FAIL(error, SUP_ERROR_IO,
                   "%s: it is outside the editor's folder; copy it there, or name it after the "
                   "scene when you run `supple edit`",
                   path);
}

bool io_fence_lets_write(const char *path, sup_error *error) {
    if (place_count == 0)
        return true;
    if (!holds(path, true))
        return IO_FAIL(error, SUP_ERROR_IO, "%s: it is outside the editor's folder", path);
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return IO_FAIL(error, SUP_ERROR_IO, "%s: is not a regular file", path);
    if (!has_refused_to_replace)
        return true;
    *has_refused_to_replace = true;
    return IO_FAIL(error, SUP_ERROR_IO, "%s: there is a file of that name already", path);
}

void io_fence_keep_files(bool *has_refused) {
    has_refused_to_replace = has_refused;
}
