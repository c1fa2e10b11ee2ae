#include "io/support/output_file.h"

#include "io/support/fence.h"
#include "io/support/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OPEN_OUTPUTS = 256, MAX_LINKS = 40, MAX_NAME_ATTEMPTS = 1000 };

// The temporary files that may exist, where a signal handler can read them.
static _Atomic(const char *) temporaries[MAX_OPEN_OUTPUTS];

static bool replace_temporary(const char *old_path, const char *new_path) {
    for (size_t i = 0; i < MAX_OPEN_OUTPUTS; i++) {
        const char *expected = old_path;
        if (atomic_compare_exchange_strong(&temporaries[i], &expected, new_path))
            return true;
    }
    return false;
}

static void forget_temporary(io_output_file *file) {
    (void)replace_temporary(file->temporary_path, NULL);
    free(file->temporary_path);
    file->temporary_path = NULL;
}

void io_output_remove_temporaries(void) {
    for (size_t i = 0; i < MAX_OPEN_OUTPUTS; i++) {
        const char *path = atomic_exchange(&temporaries[i], NULL);
        if (path)
            (void)unlink(path);
    }
}

static void end_by_signal(int number) {
    io_output_remove_temporaries();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void io_output_clean_up_on_exit(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) // nohup
            (void)sigaction(endings[i], &(struct sigaction){.sa_handler = end_by_signal}, NULL);
    }
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)atexit(io_output_remove_temporaries);
}

static bool cannot_write(const io_output_file *file, int cause, sup_error *error) {
    const char *words = cause == ENOSPC   ? "the disk is full"
                        : cause == ENOENT ? "its folder does not exist"
                        : cause == EISDIR ? "it is a folder; give the name of a file"
                                          : strerror(cause);
    return IO_FAIL(error, SUP_ERROR_IO, "%s: cannot write it: %s", file->path, words);
}

// `name` in the folder that holds `path`.
static char *path_beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;
    size_t size = (size_t)folder_length + strlen(name) + 1;
    char *joined = IO_ALLOCATE(char, size);
    (void)snprintf(joined, size, "%.*s%s", folder_length, path, name);
    return joined;
}

// Unlike realpath(), this follows a link to a file that is not there yet.
static char *follow_links(const char *path) {
    char *target = path_beside("", path);
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_MAX + 1] = {0};
        if (readlink(target, link, PATH_MAX) <= 0)
            break;
        char *next = path_beside(target, link);
        free(target);
        target = next;
    }
    return target;
}

// Returns its descriptor, or minus the errno. Unlike mkstemp(), this leaves the mode to the umask.
static int create_temporary(io_output_file *file) {
    static atomic_uint serial;
    int cause = EEXIST;
    for (int i = 0; i < MAX_NAME_ATTEMPTS && cause == EEXIST; i++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".supple-%ld-%u.tmp", (long)getpid(), serial++);
        file->temporary_path = path_beside(file->target_path, name);
        cause = EMFILE;
        if (replace_temporary(NULL, file->temporary_path)) {
            int created = open(file->temporary_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
            if (created >= 0)
                return created;
            cause = errno;
        }
        forget_temporary(file);
    }
    return -cause;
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

bool io_output_open(io_output_file *file, const char *path, sup_error *error) {
    *file = (io_output_file){.path = path_beside("", path)};
    if (!io_fence_lets_write(path, error))
        return false;
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return open_standard_stream(file, STDOUT_FILENO, error);
    if (strcmp(path, "/dev/stderr") == 0)
        return open_standard_stream(file, STDERR_FILENO, error);
    struct stat old;
    bool is_replacing = stat(path, &old) == 0;
    if (is_replacing ? access(path, W_OK) != 0 : errno != ENOENT)
        return cannot_write(file, errno, error);
    if (is_replacing && !S_ISREG(old.st_mode)) {
        file->stream = fopen(path, "wbe");
        return file->stream || cannot_write(file, errno, error);
    }

    file->target_path = follow_links(path);
    int descriptor = create_temporary(file);
    if (descriptor < 0)
        return cannot_write(file, -descriptor, error);
    if (is_replacing) // this fails on file systems without permissions, where nothing is lost
        (void)fchmod(descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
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

bool io_output_close(io_output_file *file, sup_error *error) {
    int cause = flush(file->stream);
    // Or a power cut just after the rename could leave neither the old file nor the new.
    if (cause == 0 && file->temporary_path && fsync(fileno(file->stream)) != 0 && errno != EINVAL)
        cause = errno;
    if (fclose(file->stream) != 0 && cause == 0)
        cause = errno;
    file->stream = NULL;
    return cause == 0 || cannot_write(file, cause, error);
}

bool io_output_commit(io_output_file *file, sup_error *error) {
    if (!file->temporary_path)
        return true;
    if (rename(file->temporary_path, file->target_path) != 0)
        return cannot_write(file, errno, error);
    forget_temporary(file);
    return true;
}

void io_output_release(io_output_file *file) {
    if (file->stream)
        (void)fclose(file->stream);
    if (file->temporary_path) {
        (void)unlink(file->temporary_path);
        forget_temporary(file);
    }
    free(file->path);
    free(file->target_path);
    *file = (io_output_file){0};
}
