#include "io/support/spill.h"

#include "io/support/file.h"
#include "io/support/temporary.h"
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define GRAIN ((size_t)1 << 20) // the file grows by these, which are whole pages on any system
#define ALIGNMENT 16
#define MAX_STRETCHES 64 // each is as long as all those before

// A part of the file, mapped. Its end may lie past the file's.
typedef struct stretch {
    char *start;
    size_t offset, size;
} stretch;

struct io_spill {
    io_arena arena;
    const char *place;
    int descriptor;
    size_t in_memory;     // bytes that were allocated there instead
    size_t end, reserved; // of what is allocated, and of what the disk has set aside
    stretch stretches[MAX_STRETCHES];
    atomic_size_t stretch_count, used; // `used` is in bytes, since pages were last let go
};

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

// Some shared folders cannot map a file for writing.
static bool open_in(io_spill *spill, const char *folder) {
    if (!folder || !*folder)
        return false;
    char *name;
    spill->descriptor =
        io_temporary_create(io_arena_print(&spill->arena, "%s/", folder), 0600, &name);
    if (spill->descriptor < 0)
        return false;
    io_temporary_forget(&name, false);
    void *trial = mmap(NULL, GRAIN, PROT_READ | PROT_WRITE, MAP_SHARED, spill->descriptor, 0);
    if (trial == MAP_FAILED) {
        (void)close(spill->descriptor);
        return false;
    }
    (void)munmap(trial, GRAIN);
    spill->place = io_arena_print(&spill->arena, "disk space in %s", folder);
    return true;
}

io_spill *io_spill_create(const char *beside) {
    io_spill *spill = IO_ALLOCATE(io_spill, 1);
    if (open_in(spill, getenv("TMPDIR")) ||
        (beside && open_in(spill, io_real_folder(&spill->arena, beside))) ||
        open_in(spill, "/var/tmp") || open_in(spill, "/tmp"))
        return spill;
    io_arena_free(&spill->arena);
    free(spill);
    return NULL;
}

void io_spill_destroy(io_spill *spill) {
    if (!spill)
        return;
    for (size_t i = 0; i < spill->stretch_count; i++)
        (void)munmap(spill->stretches[i].start, spill->stretches[i].size);
    (void)close(spill->descriptor);
    io_arena_free(&spill->arena);
    free(spill);
}

const char *io_spill_place(const io_spill *spill) {
    return spill ? spill->place : "memory";
}

double io_spill_room(const io_spill *spill) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct statvfs disk;
    if (spill) // a file system that does not know its size gives 0
        bytes = fstatvfs(spill->descriptor, &disk) == 0 && disk.f_blocks > 0
                    ? (double)disk.f_bavail * (double)disk.f_frsize
                    : INFINITY;
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 ? fmin(bytes, (double)limit.rlim_cur) : bytes;
}

static _Noreturn void run_out(const io_spill *spill, int cause) {
    (void)fprintf(stderr,
                  "error: the bake's frames need more %s: %s; set TMPDIR to a folder with room\n",
                  spill->place, cause == ENOSPC ? "the disk is full" : strerror(cause));
    exit(1);
}

static const stretch *stretch_with_room(io_spill *spill, size_t bytes) {
    size_t count = spill->stretch_count;
    stretch *last = &spill->stretches[count ? count - 1 : 0];
    if (spill->end + bytes <= last->offset + last->size)
        return last;
    size_t offset = last->offset + last->size;
    size_t size = round_up(bytes > offset ? bytes : offset, GRAIN);
    void *start =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, spill->descriptor, (off_t)offset);
    if (start == MAP_FAILED)
        run_out(spill, errno);
    spill->stretches[count] = (stretch){start, offset, size};
    spill->stretch_count = count + 1;
    spill->end = spill->reserved = offset; // what is skipped takes no disk
    return &spill->stretches[count];
}

// Ahead of time, since a mapped page that finds the disk full can only raise a signal.
static void reserve_to_end(io_spill *spill) {
    while (spill->reserved < spill->end) {
        size_t more = round_up(spill->end - spill->reserved, GRAIN);
        int cause = posix_fallocate(spill->descriptor, (off_t)spill->reserved, (off_t)more);
        if (cause == EINVAL || cause == EOPNOTSUPP) // as on ZFS, which can promise nothing
            cause = ftruncate(spill->descriptor, (off_t)(spill->reserved + more)) ? errno : 0;
        if (cause == 0)
            spill->reserved += more;
        else if (cause != EINTR)
            run_out(spill, cause);
    }
}

void *io_spill_allocate(io_spill *spill, io_arena *arena, size_t count, size_t size) {
    size_t bytes = round_up(count * size, ALIGNMENT);
    if (!spill || spill->in_memory + bytes <= IO_SPILL_WINDOW) {
        if (spill)
            spill->in_memory += bytes;
        return io_arena_adopt(arena, io_allocate(count, size));
    }
    io_spill_use(spill, bytes);
    const stretch *s = stretch_with_room(spill, bytes);
    char *block = s->start + (spill->end - s->offset);
    spill->end += bytes;
    reserve_to_end(spill);
    return block;
}

void *io_spill_copy(io_spill *spill, io_arena *arena, const void *data, size_t count, size_t size) {
    void *copy = io_spill_allocate(spill, arena, count, size);
    return count ? memcpy(copy, data, count * size) : copy;
}

// Letting go takes time by the length of the file, so the window widens for one of many gigabytes.
void io_spill_use(io_spill *spill, size_t bytes) {
    size_t count = spill ? spill->stretch_count : 0;
    if (count == 0)
        return;
    const stretch *last = &spill->stretches[count - 1];
    size_t used = atomic_fetch_add(&spill->used, bytes) + bytes;
    if (used < IO_SPILL_WINDOW + (last->offset + last->size) / 2048)
        return;
    spill->used = 0;
    for (const stretch *s = spill->stretches; s <= last; s++)
        (void)madvise(s->start, s->size, MADV_DONTNEED); // the file keeps what they hold
}

void io_spill_write(io_spill *spill, const void *data, size_t size, FILE *stream) {
    for (size_t at = 0; at < size && !ferror(stream); at += GRAIN) {
        size_t part = size - at < GRAIN ? size - at : GRAIN;
        io_spill_use(spill, part);
        fwrite((const char *)data + at, 1, part, stream);
    }
}
