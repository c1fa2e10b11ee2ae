// Finds a file that another names, though the name was written on another machine.
#include "io/support/file.h"

#include "io/support/data_uri.h"
#include "io/support/spelling.h"
#include <dirent.h>
#include <limits.h>
#include <string.h>

enum { LONGEST_TAIL = 6 }; // parts of a path

typedef struct search {
    io_arena *arena;
    const char *path;      // of what was found; null until then
    const char *rivals[2]; // set if it could be either of two, and `path` is then neither
} search;

// A name on disk may be in Windows-1252, as archives leave it.
static const char *as_text(io_arena *arena, const char *name) {
    return io_arena_utf8(arena, name, strlen(name));
}

// Keeps the first two in byte order, since the order of a listing differs between machines.
static void keep_first_two(const char *names[2], const char *name) {
    if (!names[0] || strcmp(name, names[0]) < 0) {
        names[1] = names[0];
        names[0] = name;
    } else if (!names[1] || strcmp(name, names[1]) < 0) {
        names[1] = name;
    }
}

// The paths in `folder` that read as `name`, or else those that do but for their letter case.
static void list_spellings(io_arena *arena, const char *folder, const char *name,
                           const char *paths[2]) {
    const char *itself = io_arena_print(arena, "%s.", folder), *in_other_case[2] = {0};
    DIR *listing = io_exists(itself) ? opendir(itself) : NULL;
    if (!listing)
        return;
    const char *wanted = as_text(arena, name), *caseless = io_caseless(arena, wanted);
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        io_arena scratch = {0};
        const char *text = as_text(&scratch, entry->d_name);
        if (strcmp(io_caseless(&scratch, text), caseless) == 0)
            keep_first_two(io_same_name(text, wanted) ? paths : in_other_case,
                           io_arena_print(arena, "%s%s", folder, entry->d_name));
        io_arena_free(&scratch);
    }
    (void)closedir(listing);
    if (!paths[0])
        memcpy(paths, in_other_case, sizeof in_other_case);
}

// Follows `rest` down from `folder`, which is empty or ends in a slash, respelling each part.
static bool look_in(search *s, const char *folder, const char *rest) {
    for (;;) {
        int length = (int)strcspn(rest, "/");
        const char *name = io_arena_print(s->arena, "%.*s", length, rest);
        const char *path = io_arena_print(s->arena, "%s%s", folder, name), *spellings[2] = {0};
        rest += length;
        if (length > 0 && !io_exists(path)) {
            list_spellings(s->arena, folder, name, spellings);
            if (!spellings[0])
                return false;
            if (spellings[1]) {
                memcpy(s->rivals, spellings, sizeof spellings);
                s->path = io_arena_print(s->arena, "%s%s", path, rest);
                return true;
            }
            path = spellings[0];
        }
        if (!*rest++) {
            s->path = length > 0 ? path : NULL;
            return length > 0;
        }
        folder = io_arena_print(s->arena, "%s/", path);
    }
}

static const char *folder_of(io_arena *arena, const char *path) {
    return io_arena_print(arena, "%.*s", (int)(io_file_name(path) - path), path);
}

// With slashes alone, and without "file://".
static const char *plain_path(io_arena *arena, const char *reference) {
    char *path = io_arena_print(arena, "%s", reference);
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    return strncmp(path, "file://", strlen("file://")) == 0 ? path + strlen("file://") : path;
}

bool io_is_absolute(const char *reference) {
    return reference[0] == '/' || reference[0] == '\\' || (reference[0] && reference[1] == ':') ||
           strncmp(reference, "file:", strlen("file:")) == 0;
}

// The last parts of `path`, as many as lead to a file. A folder of textures is often beside that of
// the models, so those with a folder in them are also sought one level up.
static bool look_for_tail(search *s, const char *folder, const char *path) {
    const char *tails[LONGEST_TAIL], *above = io_arena_print(s->arena, "%s../", folder);
    int count = 0;
    for (const char *at = path + strlen(path); at > path && count < LONGEST_TAIL; at--)
        if (at[-1] == '/' && *at != '/')
            tails[count++] = at;
    for (int i = count - 1; i >= 0; i--)
        if (look_in(s, folder, tails[i]))
            return true;
    for (int i = count - 1; i > 0; i--)
        if (look_in(s, above, tails[i]))
            return true;
    return false;
}

// Where Blender, Cinema 4D, 3ds Max and libraries of models put them.
static bool look_in_texture_folders(search *s, const char *folder, const char *path) {
    static const char *const usual[] = {"textures", "tex", "maps", "../textures"};
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++)
        if (look_in(s, folder, io_arena_print(s->arena, "%s/%s", usual[i], io_file_name(path))))
            return true;
    return false;
}

typedef enum reach { IN_PLACE, BY_TAIL, IN_TEXTURE_FOLDERS } reach;

static bool look(search *s, const char *folder, const char *reference, reach how_far) {
    const char *path = plain_path(s->arena, reference);
    return look_in(s, *path == '/' ? "" : folder, path) ||
           (how_far >= BY_TAIL && look_for_tail(s, folder, path)) ||
           (how_far >= IN_TEXTURE_FOLDERS && look_in_texture_folders(s, folder, path));
}

static const char *find(io_arena *arena, const char *referrer, const char *reference,
                        reach how_far) {
    const char *folder = folder_of(arena, referrer);
    const char *as_written =
        io_arena_print(arena, "%s%s", *reference == '/' ? "" : folder, reference);
    if (io_exists(as_written) || strlen(as_written) >= PATH_MAX)
        return as_written;
    io_arena scratch = {0};
    search s = {.arena = &scratch};
    size_t size;
    if (!look(&s, folder, reference, how_far) && strchr(reference, '%'))
        look(&s, folder, io_percent_decode(&scratch, reference, &size), how_far);
    const char *path = s.path ? io_arena_print(arena, "%s", s.path) : as_written;
    io_arena_free(&scratch);
    return path;
}

const char *io_resolve_path(io_arena *arena, const char *referrer, const char *reference) {
    return find(arena, referrer, reference, IN_PLACE);
}

const char *io_find_companion(io_arena *arena, const char *referrer, const char *reference) {
    return find(arena, referrer, reference, BY_TAIL);
}

const char *io_find_texture(io_arena *arena, const char *referrer, const char *reference) {
    return find(arena, referrer, reference, IN_TEXTURE_FOLDERS);
}

bool io_check_unambiguous(const char *path, sup_error *error) {
    io_arena arena = {0};
    search s = {.arena = &arena};
    bool is_ambiguous = strlen(path) < PATH_MAX && look_in(&s, "", path) && s.rivals[0];
    if (is_ambiguous)
        io_describe(error, SUP_ERROR_IO,
                    "%s: could mean \"%s\" or \"%s\"; write one of them exactly, or rename one",
                    path, io_file_name(s.rivals[0]), io_file_name(s.rivals[1]));
    io_arena_free(&arena);
    return !is_ambiguous;
}
