#include "io/support/temporary.h"

#include "io/support/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_NAME_ATTEMPTS = 1000 };

// Every name that has been tried, kept until the process ends so that a signal handler can read it.
typedef struct entry {
    struct entry *next;
    atomic_bool may_exist;
    char name[];
} entry;

static _Atomic(entry *) entries;

// Takes a name that is allocated, and returns its copy.
static char *remember(char *name) {
    size_t size = strlen(name) + 1;
    entry *added = io_allocate(1, sizeof *added + size);
    memcpy(added->name, name, size);
    free(name);
    added->may_exist = true;
    while (!atomic_compare_exchange_weak(&entries, &added->next, added))
        continue;
    return added->name;
}

void io_temporary_forget(char **name, bool is_kept) {
    if (!*name)
        return;
    if (!is_kept)
        (void)unlink(*name);
    ((entry *)(void *)(*name - offsetof(entry, name)))->may_exist = false;
    *name = NULL;
}

static void remove_all(void) {
    for (entry *at = entries; at; at = at->next)
        if (atomic_exchange(&at->may_exist, false))
            (void)unlink(at->name);
}

static void end_by_signal(int number) {
    remove_all();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void io_temporaries_clean_up_on_exit(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
    struct sigaction ending = {.sa_handler = end_by_signal}, old;
    (void)sigfillset(&ending.sa_mask); // or a second signal could cut the first one's work short
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (sigaction(endings[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) // nohup
            (void)sigaction(endings[i], &ending, NULL);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)atexit(remove_all);
}

char *io_path_beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;
    size_t size = (size_t)folder_length + strlen(name) + 1;
    char *joined = IO_ALLOCATE(char, size);
    (void)snprintf(joined, size, "%.*s%s", folder_length, path, name);
    return joined;
}

typedef struct descriptor_path {
    char text[32];
} descriptor_path;

static descriptor_path path_of(int descriptor) {
    descriptor_path path;
    (void)snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

// Links `unnamed`, or with -1 makes a new file. Returns what that call does, or minus the errno.
static int take_free_name(int unnamed, const char *beside, unsigned mode, char **name) {
    static atomic_uint serial;
    int cause = EEXIST;
    for (int i = 0; i < MAX_NAME_ATTEMPTS && cause == EEXIST; i++) {
        char hidden[64];
        (void)snprintf(hidden, sizeof hidden, ".supple-%ld-%u.tmp", (long)getpid(), serial++);
        *name = remember(io_path_beside(beside, hidden));
        int result = unnamed < 0 ? open(*name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode)
                                 : linkat(AT_FDCWD, path_of(unnamed).text, AT_FDCWD, *name,
                                          AT_SYMLINK_FOLLOW);
        if (result >= 0)
            return result;
        cause = errno;
        io_temporary_forget(name, true);
    }
    return -cause;
}

int io_temporary_create(const char *beside, unsigned mode, char **name) {
    *name = NULL;
#ifdef O_TMPFILE
    char *folder = io_path_beside(beside, ".");
    int unnamed = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    free(folder);
    if (unnamed >= 0 && access(path_of(unnamed).text, F_OK) == 0)
        return unnamed;
    if (unnamed >= 0) // without /proc it could never be named
        (void)close(unnamed);
#endif
    return take_free_name(-1, beside, mode, name);
}

int io_temporary_name(int descriptor, const char *beside, char **name) {
    return -take_free_name(descriptor, beside, 0, name);
}
