// Preloaded into the command, this spoils one of the calls by which it makes and replaces files.
//   MISHAP_AT      which call, from 1
//   MISHAP_SIGNAL  raised before that call; without it, the call finds the disk full
//   MISHAP_PLAIN   if set, the file system has no unnamed files and no exchange of names, like NFS
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

static long setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

static bool fails(const char *call) {
    static long count;
    if (++count != setting("MISHAP_AT"))
        return false;
    (void)dprintf(STDERR_FILENO, "mishap in %s\n", call);
    if (setting("MISHAP_SIGNAL")) {
        (void)kill(getpid(), (int)setting("MISHAP_SIGNAL"));
        return false;
    }
    errno = ENOSPC;
    return true;
}

static bool is_unsupported(bool is_modern) {
    if (!is_modern || !setting("MISHAP_PLAIN"))
        return false;
    errno = EOPNOTSUPP;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved
int open(const char *path, int flags, ...) {
    bool is_unnamed = (flags & O_TMPFILE) == O_TMPFILE;
    if (!is_unnamed && !(flags & O_CREAT))
        return REAL(open)(path, flags);
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    return is_unsupported(is_unnamed) || fails("open") ? -1 : REAL(open)(path, flags, mode);
}

int posix_fallocate(int descriptor, off_t offset, off_t size) {
    return fails("posix_fallocate") ? ENOSPC : REAL(posix_fallocate)(descriptor, offset, size);
}

int fsync(int descriptor) {
    (void)descriptor; // no test waits for the disk
    return fails("fsync") ? -1 : 0;
}

int fclose(FILE *stream) {
    int descriptor = fileno(stream);
    bool is_output = descriptor >= 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
    int result = REAL(fclose)(stream);
    return is_output && fails("fclose") ? EOF : result;
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    return fails("linkat") ? -1 : REAL(linkat)(from_folder, from, to_folder, to, flags);
}

int rename(const char *from, const char *to) {
    return fails("rename") ? -1 : REAL(rename)(from, to);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    return is_unsupported(flags != 0) || fails("renameat2")
               ? -1
               : REAL(renameat2)(from_folder, from, to_folder, to, flags);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
