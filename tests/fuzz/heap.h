// Stands in for glibc's malloc throughout the process, libraries included, and can fail one call.
#ifndef TESTS_FUZZ_HEAP_H
#define TESTS_FUZZ_HEAP_H

#include <stdatomic.h>
#include <stdbool.h>

enum { MOST_WATCHED_CALLS = 1 << 18 };

typedef struct heap_watch {
    atomic_long calls;
    long fail_at;                            // counts from 1
    const void *callers[MOST_WATCHED_CALLS]; // by the number of the call
} heap_watch;

// Null stops the watching.
void heap_set_watch(heap_watch *watch);

// Whether more than `known` of the blocks that were taken while it was watched are still held.
bool heap_has_leaked(long known);

#endif
