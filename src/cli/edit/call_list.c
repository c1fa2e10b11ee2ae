// Tells the page where it is, and which files are there.
#include "cli/edit/calls.h"

#include "io/scene/document.h"
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The folder may be someone's home, so the search is breadth first, and bounded.
enum { MOST_ENTRIES = 20000, MOST_FILES = 2000, DEEPEST = 4 };

typedef struct folder {
    const char *prefix; // empty, or ending in a slash
    int depth;
} folder;

typedef struct search {
    io_arena *arena;
    folder *folders;
    size_t folder_count, entry_count;
    json_t *files;
} search;

bool edit_start(edit_call *call, sup_error *error) {
    (void)error;
    const edit_site *site = call->site;
    json_object_set_new(call->answer, "folder", edit_string(site->folder));
    json_object_set_new(call->answer, "file", site->file ? edit_string(site->file) : json_null());
    json_object_set_new(call->answer, "exists", json_boolean(site->file && io_exists(site->file)));
    return true;
}

// Other JSON, such as a package's or a bake's, is left out.
static bool is_scene(const char *path, off_t size) {
    io_bytes text;
    if (size > (off_t)EDIT_MAX_REQUEST_MIB << 20 || !io_read_text(path, &text, NULL))
        return false;
    io_arena arena = {0};
    const char *start = (const char *)text.data;
    const scene_value *root = scene_parse(&arena, path, start, NULL);
    bool is_one = !root && strstr(start, "\"supple\"");
    const char *const keys[] = {"supple", "nodes", "model", "emitters"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        is_one |= scene_member(root, keys[i]) && !scene_member(root, "asset");
    json_decref(root ? root->json : NULL);
    io_arena_free(&arena);
    free(text.data);
    return is_one;
}

static void consider(search *s, const char *path, int depth) {
    static const char *const kinds[EDIT_OUTPUT + 1] = {[EDIT_SCENE] = "scene",
                                                       [EDIT_MODEL] = "model",
                                                       [EDIT_IMAGE] = "image",
                                                       [EDIT_EFFECT] = "effect",
                                                       [EDIT_ANIMATION] = "animation"};
    struct stat status;
    if (!edit_is_plain_path(path) || lstat(path, &status) != 0)
        return;
    if (S_ISDIR(status.st_mode) && depth < DEEPEST &&
        strcmp(io_file_name(path), "node_modules") != 0)
        *IO_APPEND(s->folders, s->folder_count) =
            (folder){io_arena_print(s->arena, "%s/", path), depth + 1};
    edit_kind kind = edit_kind_of(path);
    if (!kinds[kind] || !io_exists(path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (kind == EDIT_SCENE && !is_scene(path, status.st_size)))
        return;
    // A name that is not UTF-8 cannot be packed, and no scene could hold it.
    json_array_append_new(s->files, json_pack("{ss ss sI sI}", "path", path, "kind", kinds[kind],
                                              "size", (json_int_t)status.st_size, "modified",
                                              (json_int_t)status.st_mtime));
}

static bool has_room(const search *s) {
    return s->entry_count < MOST_ENTRIES && json_array_size(s->files) < MOST_FILES;
}

bool edit_list(edit_call *call, sup_error *error) {
    (void)error;
    search s = {.arena = &call->arena, .files = json_array()};
    *IO_APPEND(s.folders, s.folder_count) = (folder){"", 0};
    for (size_t i = 0; i < s.folder_count && has_room(&s); i++) {
        folder at = s.folders[i];
        DIR *listing = opendir(*at.prefix ? at.prefix : ".");
        if (!listing)
            continue;
        for (const struct dirent *entry; has_room(&s) && (entry = readdir(listing)) != NULL;) {
            consider(&s, io_arena_print(s.arena, "%s%s", at.prefix, entry->d_name), at.depth);
            s.entry_count++;
        }
        (void)closedir(listing);
    }
    free(s.folders);
    json_object_set_new(call->answer, "files", s.files);
    return true;
}
