#include "io/support/file.h"

#include "io/support/fence.h"
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static _Atomic(const io_read_mark *) read_files; // kept until the process ends

const io_read_mark *io_read_marks(void) {
    return atomic_load(&read_files);
}

static bool is_marked(uint64_t device, uint64_t inode) {
    const io_read_mark *file = atomic_load(&read_files);
    while (file && (file->device != device || file->inode != inode))
        file = file->next;
    return file != NULL;
}

void io_mark_as_read(uint64_t device, uint64_t inode) {
    if (is_marked(device, inode))
        return;
    io_read_mark *file = IO_ALLOCATE(io_read_mark, 1);
    *file = (io_read_mark){device, inode, atomic_load(&read_files)};
    while (!atomic_compare_exchange_weak(&read_files, &file->next, file))
        continue;
}

bool io_was_read(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && is_marked(status.st_dev, status.st_ino);
}

static bool cannot_read(const char *path, sup_error *error) {
    return IO_FAIL(error, SUP_ERROR_IO, "%s: cannot read it: %s", path, strerror(errno));
}

static bool read_whole(int descriptor, const char *path, io_bytes *bytes, sup_error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return cannot_read(path, error);
    if (S_ISDIR(status.st_mode))
        return IO_FAIL(error, SUP_ERROR_IO, "%s: is a folder, not a file", path);
    if (!S_ISREG(status.st_mode))
        return IO_FAIL(error, SUP_ERROR_IO, "%s: is not a regular file", path);
    if ((uint64_t)status.st_size > IO_MAX_FILE_BYTES)
        return IO_FAIL(error, SUP_ERROR_LIMIT, "%s: is larger than the limit of %zu MiB", path,
                       IO_MAX_FILE_BYTES >> 20);

    io_mark_as_read(status.st_dev, status.st_ino);
    size_t size = (size_t)status.st_size;
    bytes->data = IO_ALLOCATE(uint8_t, size + 1);
    while (bytes->size < size) {
        ssize_t got = read(descriptor, bytes->data + bytes->size, size - bytes->size);
        if (got == 0)
            break;
        if (got > 0)
            bytes->size += (size_t)got;
        else if (errno != EINTR)
            return cannot_read(path, error);
    }
    return true;
}

bool io_read_file(const char *path, io_bytes *bytes, sup_error *error) {
    *bytes = (io_bytes){0};
    if (!io_fence_lets_read(path, error))
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe would wait for ever
    if (descriptor < 0) {
        bool is_absent = errno == ENOENT;
        cannot_read(path, error);
        if (is_absent && error)
            io_check_unambiguous(path, error);
        return false;
    }
    bool ok = read_whole(descriptor, path, bytes, error);
    (void)close(descriptor);
    if (!ok) {
        free(bytes->data);
        *bytes = (io_bytes){0};
    }
    return ok;
}
