#include "io/support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct read_file {
    dev_t device;
    ino_t inode;
    const struct read_file *next;
} read_file;

static _Atomic(const read_file *) read_files; // kept until the process ends

static void remember(const struct stat *status) {
    read_file *file = IO_ALLOCATE(read_file, 1);
    *file = (read_file){status->st_dev, status->st_ino, atomic_load(&read_files)};
    while (!atomic_compare_exchange_weak(&read_files, &file->next, file))
        continue;
}

bool io_was_read(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    const read_file *file = atomic_load(&read_files);
    while (file && (file->device != status.st_dev || file->inode != status.st_ino))
        file = file->next;
    return file != NULL;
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

    remember(&status);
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
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a pipe would wait for ever
    if (descriptor < 0)
        return cannot_read(path, error);
    bool ok = read_whole(descriptor, path, bytes, error);
    (void)close(descriptor);
    if (!ok) {
        free(bytes->data);
        *bytes = (io_bytes){0};
    }
    return ok;
}
