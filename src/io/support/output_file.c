#include "io/support/output_file.h"

#include "io/support/fence.h"
#include "io/support/temporary.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

// A file would take the number of a standard stream that is closed, and so be sent its messages.
static void fill_closed_streams(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            (void)open("/dev/null", O_RDONLY); // writing to it still fails
}

void io_output_clean_up_on_exit(void) {
    fill_closed_streams();
    io_temporaries_clean_up_on_exit();
}

static bool cannot_write(const io_output_file *file, int cause, sup_error *error) {
    const char *words = cause == ENOSPC   ? "the disk is full"
                        : cause == ENOENT ? "its folder does not exist"
                        : cause == EISDIR ? "it is a folder; give the name of a file"
                                          : strerror(cause);
    return IO_FAIL(error, SUP_ERROR_IO, "%s: cannot write it: %s", file->path, words);
}

// Unlike realpath(), this follows a link to a file that is not there yet.
static char *follow_links(const char *path) {
    char *target = io_path_beside("", path);
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_MAX + 1] = {0};
        if (readlink(target, link, PATH_MAX) <= 0)
            break;
        char *next = io_path_beside(target, link);
        free(target);
        target = next;
    }
    return target;
}

static bool adopt_descriptor(io_output_file *file, int descriptor, sup_error *error) {
    file->stream = fdopen(descriptor, "wb");
    if (file->stream)
        return true;
    int cause = errno;
    (void)close(descriptor);
    return cannot_write(file, cause, error);
}

// By descriptor: where the shell sends the stream to a file, a rename would lose what that holds.
static bool open_standard_stream(io_output_file *file, int descriptor, sup_error *error) {
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    return copy >= 0 ? adopt_descriptor(file, copy, error) : cannot_write(file, errno, error);
}

static int standard_stream(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ? STDOUT_FILENO
           : strcmp(path, "/dev/stderr") == 0                         ? STDERR_FILENO
                                                                      : -1;
}

static void identify(io_output_file *file, const struct stat *status) {
    file->device = status->st_dev;
    file->inode = status->st_ino;
}

bool io_output_open(io_output_file *file, const char *path, sup_error *error) {
    *file = (io_output_file){.path = io_path_beside("", path)};
    if (!io_fence_lets_write(path, error))
        return false;
    struct stat old;
    int standard = standard_stream(path);
    if (standard >= 0 && fstat(standard, &old) == 0 && S_ISREG(old.st_mode))
        identify(file, &old);
    if (standard >= 0)
        return open_standard_stream(file, standard, error);
    bool is_replacing = stat(path, &old) == 0;
    if (is_replacing ? access(path, W_OK) != 0 : errno != ENOENT)
        return cannot_write(file, errno, error);
    if (is_replacing && !S_ISREG(old.st_mode)) {
        file->stream = fopen(path, "wbe");
        return file->stream || cannot_write(file, errno, error);
    }

    file->target_path = follow_links(path);
    int descriptor = io_temporary_create(file->target_path, 0666, &file->temporary_path);
    if (descriptor == -EACCES)
        return IO_FAIL(error, SUP_ERROR_IO,
                       "%s: cannot write it: you have no permission to make files in its folder",
                       path);
    if (descriptor < 0)
        return cannot_write(file, -descriptor, error);
    if (is_replacing) {
        identify(file, &old);
        // This fails on file systems without permissions, where nothing is lost.
        (void)fchmod(descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return adopt_descriptor(file, descriptor, error);
}

// Returns the errno of any write that failed, or 0.
static int flush(FILE *stream) {
    if (ferror(stream)) {
        // The file is lost, and so is that errno; one more byte brings it back.
        bool has_recovered = fputc(0, stream) != EOF && fflush(stream) == 0;
        return has_recovered ? EIO : errno;
    }
    return fflush(stream) == 0 ? 0 : errno;
}

// Or a power cut just after the rename could leave neither the old file nor the new.
static int save(const io_output_file *file) {
    int cause = flush(file->stream);
    if (cause == 0 && file->target_path && fsync(fileno(file->stream)) != 0 && errno != EINVAL)
        cause = errno;
    return cause;
}

// `cause` is that of an earlier failure, or 0.
static bool finish(io_output_file *file, int cause, sup_error *error) {
    if (cause == 0 && file->target_path && !file->temporary_path)
        cause = io_temporary_name(fileno(file->stream), file->target_path, &file->temporary_path);
    if (fclose(file->stream) != 0 && cause == 0)
        cause = errno;
    file->stream = NULL;
    return cause == 0 || cannot_write(file, cause, error);
}

bool io_output_close(io_output_file *file, sup_error *error) {
    return finish(file, save(file), error);
}

bool io_output_commit(io_output_file *file, sup_error *error) {
    if (file->temporary_path && rename(file->temporary_path, file->target_path) != 0)
        return cannot_write(file, errno, error);
    io_temporary_forget(&file->temporary_path, true);
    return true;
}

// Moves the old file to a temporary name, from where it can come back. Returns 0 or the errno.
static int set_aside(io_output_file *file) {
    int descriptor = io_temporary_create(file->target_path, 0600, &file->old_path),
        cause = -descriptor;
    if (descriptor >= 0) {
        cause =
            file->old_path ? 0 : io_temporary_name(descriptor, file->target_path, &file->old_path);
        (void)close(descriptor);
    }
    if (cause == 0 && rename(file->target_path, file->old_path) != 0)
        cause = errno;
    if (cause != 0)
        io_temporary_forget(&file->old_path, false);
    return cause;
}

static bool commit_reversibly(io_output_file *file, sup_error *error) {
    struct stat old;
    if (!file->target_path || !file->temporary_path || lstat(file->target_path, &old) != 0 ||
        !S_ISREG(old.st_mode))
        return io_output_commit(file, error);
#ifdef RENAME_EXCHANGE // at no moment is the target missing
    if (!renameat2(AT_FDCWD, file->temporary_path, AT_FDCWD, file->target_path, RENAME_EXCHANGE)) {
        file->old_path = file->temporary_path;
        file->temporary_path = NULL;
        return true;
    }
#endif
    int cause = set_aside(file);
    return cause == 0 ? io_output_commit(file, error) : cannot_write(file, cause, error);
}

// An old file that cannot go back keeps its hidden name, which is better than losing it.
static void take_back(io_output_file *file) {
    if (file->old_path)
        (void)rename(file->old_path, file->target_path);
    else if (file->target_path && !file->temporary_path)
        (void)unlink(file->target_path);
    io_temporary_forget(&file->old_path, true);
}

static bool replace_targets(io_output_file *files, size_t count, sup_error *error) {
    size_t last = 0; // nothing can fail after it
    for (size_t i = 0; i < count; i++) {
        if (files[i].stream && !finish(&files[i], 0, error))
            return false;
        last = files[i].target_path ? i : last;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = (i == last ? io_output_commit : commit_reversibly)(&files[i], error);
    for (size_t i = 0; i < count; i++) {
        if (!ok)
            take_back(&files[i]);
        io_temporary_forget(&files[i].old_path, false);
    }
    return ok;
}

bool io_output_commit_all(io_output_file *files, size_t count, sup_error *error) {
    for (size_t i = 0; i < count; i++) {
        int cause = files[i].stream ? save(&files[i]) : 0;
        if (cause != 0)
            return cannot_write(&files[i], cause, error);
    }
    // Ctrl-C waits, so that it cannot leave some files old and some new.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool ok = replace_targets(files, count, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ok;
}

void io_output_release(io_output_file *file) {
    if (file->stream)
        (void)fclose(file->stream);
    io_temporary_forget(&file->temporary_path, false);
    free(file->path);
    free(file->target_path);
    *file = (io_output_file){0};
}
