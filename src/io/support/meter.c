#include "io/support/meter.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define MOST_BYTES 64e9

io_meter *io_meter_make(io_arena *arena, sup_allocator inner) {
    double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double room = fmin(machine > 0 ? machine : INFINITY, fmin(MOST_BYTES, (double)SIZE_MAX / 2));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        room = fmin(room, (double)limit.rlim_cur);
    return io_arena_copy(arena, &(io_meter){.inner = inner, .room = (size_t)room}, 1,
                         sizeof(io_meter));
}

static void *allocate(size_t size, size_t alignment, void *user) {
    io_meter *meter = user;
    if (!meter->wanted && size > meter->room - meter->used)
        meter->wanted = meter->used + size;
    if (meter->wanted)
        return NULL;
    void *block = NULL;
    if (meter->inner.allocate)
        block = meter->inner.allocate(size, alignment, meter->inner.user);
    else if (posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, size) != 0)
        return NULL;
    meter->used += block ? size : 0;
    return block;
}

static void release(void *block, size_t size, void *user) {
    io_meter *meter = user;
    meter->used -= size;
    if (meter->inner.release)
        meter->inner.release(block, size, meter->inner.user);
    else
        free(block);
}

sup_allocator io_meter_allocator(io_meter *meter) {
    return (sup_allocator){allocate, release, meter};
}

const char *io_meter_refusal(const io_meter *meter, io_arena *arena) {
    return meter->wanted
               ? io_arena_print(arena,
                                "the simulation needs %.1f GB of memory or more; the most here is "
                                "%.1f GB",
                                (double)meter->wanted / 1e9, (double)meter->room / 1e9)
               : NULL;
}
