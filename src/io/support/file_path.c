// The parts of paths.
#include "io/support/file.h"

#include "io/support/fence.h"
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
