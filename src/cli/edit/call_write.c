// Saves a scene, and takes a file that was dropped on the page. Neither replaces a file whose
// content the page has not seen.
#include "cli/edit/calls.h"

#include "io/support/fence.h"
#include "io/support/output_file.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

// Until the process ends, so that two pages cannot both find a file as they last saw it.
static void wait_for_other_writers(void) {
    int folder = open(".", O_RDONLY | O_CLOEXEC);
    if (folder >= 0)
        (void)flock(folder, LOCK_EX);
}

// `old` stays zeroed if there is no file.
static bool prepare(edit_call *call, io_bytes *old, sup_error *error) {
    wait_for_other_writers();
    *old = (io_bytes){0};
    if (!io_fence_lets_write(call->path, error) ||
        (io_exists(call->path) && !io_read_file(call->path, old, error)))
        return false;
    io_arena_adopt(&call->arena, old->data);
    return true;
}

static bool write_whole(edit_call *call, const void *data, size_t size, sup_error *error) {
    if (!edit_make_folders(&call->arena, call->path, error))
        return false;
    io_output_file file;
    bool ok = io_output_open(&file, call->path, error);
    if (ok)
        (void)fwrite(data, 1, size, file.stream);
    ok = ok && io_output_close(&file, error) && io_output_commit(&file, error);
    io_output_release(&file);
    return ok;
}

bool edit_make_folders(io_arena *arena, const char *path, sup_error *error) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = io_arena_print(arena, "%.*s", (int)(slash - path), path);
        if (!io_exists(folder) && io_fence_lets_write(folder, NULL) && mkdir(folder, 0777) != 0 &&
            errno != EEXIST)
            return IO_FAIL(error, SUP_ERROR_IO, "%s: cannot make that folder: %s", folder,
                           strerror(errno));
    }
    return true;
}

// "stamp" is of the file that may be replaced. A "conflict" gives that of the one that is there.
bool edit_save(edit_call *call, sup_error *error) {
    if (edit_kind_of(call->path) > EDIT_SCENE)
        return IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s: a scene's name ends in .json",
                       call->path);
    size_t size = strlen(call->text);
    io_bytes old;
    if (!edit_check_scene_size(call->path, size, error) || !prepare(call, &old, error))
        return false;
    const char *seen = edit_argument(call, "stamp");
    const char *found = old.data ? edit_stamp(&call->arena, old.data, old.size) : NULL;
    if (found && (!seen || strcmp(seen, found) != 0)) {
        json_object_set_new(call->answer, "conflict", json_string(found));
        return true;
    }
    json_object_set_new(call->answer, "stamp",
                        json_string(edit_stamp(&call->arena, call->text, size)));
    return write_whole(call, call->text, size, error);
}

// The same file again is no conflict.
bool edit_upload(edit_call *call, sup_error *error) {
    io_bytes old, new = call->body;
    if (!prepare(call, &old, error))
        return false;
    if (!old.data)
        return write_whole(call, new.data, new.size, error);
    if (old.size != new.size || memcmp(old.data, new.data, new.size) != 0)
        json_object_set_new(call->answer, "conflict", json_true());
    return true;
}
