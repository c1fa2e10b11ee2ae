// Paths, and finding a file that another names.
#include "io/support/file.h"

#include "io/support/fence.h"
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// ASCII alone, so that the locale changes nothing.
static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool io_same_letters(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b))
        a++, b++;
    return *a == *b;
}

const char *io_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool io_exists(const char *path) {
    return access(path, F_OK) == 0 && io_fence_lets_read(path, NULL);
}

// Respells `name`, the last part of `path`, as its folder does. Of several spellings the first in
// byte order wins, since the order of a listing differs between machines.
static bool correct_case(io_arena *arena, const char *path, char *name) {
    if (io_exists(path))
        return true;
    const char *above = io_arena_print(arena, "%.*s.", (int)(name - path), path);
    DIR *folder = io_exists(above) ? opendir(above) : NULL;
    if (!folder)
        return false;
    bool found = false;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (io_same_letters(entry->d_name, name) && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name) + 1);
            found = true;
        }
    }
    (void)closedir(folder);
    return found;
}

// Corrects each part of `path` from `name` on.
static bool correct_parts(io_arena *arena, const char *path, char *name) {
    for (char *slash = strchr(name, '/'); slash; name = slash + 1, slash = strchr(name, '/')) {
        *slash = '\0';
        bool found = slash == name || correct_case(arena, path, name);
        *slash = '/';
        if (!found)
            return false;
    }
    return correct_case(arena, path, name);
}

const char *io_resolve_path(io_arena *arena, const char *referrer, const char *reference) {
    int folder_length = reference[0] == '/' ? 0 : (int)(io_file_name(referrer) - referrer);
    const char *as_written = io_arena_print(arena, "%.*s%s", folder_length, referrer, reference);
    if (io_exists(as_written) || strlen(as_written) >= PATH_MAX)
        return as_written;
    char *path = io_arena_print(arena, "%s", as_written);
    for (char *at = strchr(path + folder_length, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    return correct_parts(arena, path, path + folder_length) ? path : as_written;
}

const char *io_find_companion(io_arena *arena, const char *referrer, const char *reference) {
    const char *path = io_resolve_path(arena, referrer, reference);
    if (io_exists(path))
        return path;
    const char *name = io_file_name(reference);
    const char *backslash = strrchr(name, '\\');
    const char *beside = io_resolve_path(arena, referrer, backslash ? backslash + 1 : name);
    return io_exists(beside) ? beside : path;
}

bool io_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    size_t extension_length = strlen(extension);
    return length >= extension_length &&
           io_same_letters(path + length - extension_length, extension);
}

const char *io_real_folder(io_arena *arena, const char *path) {
    int length = (int)(io_file_name(path) - path);
    char *real =
        io_arena_adopt(arena, realpath(io_arena_print(arena, "%.*s.", length, path), NULL));
    return real && real[1] ? io_arena_print(arena, "%s/", real) : real;
}

const char *io_path_stem(io_arena *arena, const char *path) {
    const char *name = io_file_name(path);
    const char *dot = strrchr(name, '.');
    return io_arena_utf8(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}
