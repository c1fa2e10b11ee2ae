#include "fuzz/heap.h"

#include <errno.h>
#include <stddef.h>

// A sanitiser calls these before it is ready to check them.
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))
#define REPLACES(name) __asm__(name) __attribute__((visibility("default"))) UNCHECKED
#define OPTIONAL(name) __asm__(name) __attribute__((weak))

void *watched_malloc(size_t size) REPLACES("malloc");
void *watched_calloc(size_t count, size_t size) REPLACES("calloc");
void *watched_realloc(void *block, size_t size) REPLACES("realloc");
void watched_free(void *block) REPLACES("free");

void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void libc_free(void *block) __asm__("__libc_free");

void *asan_malloc(size_t size) OPTIONAL("__interceptor_malloc");
void *asan_calloc(size_t count, size_t size) OPTIONAL("__interceptor_calloc");
void *asan_realloc(void *block, size_t size) OPTIONAL("__interceptor_realloc");
void asan_free(void *block) OPTIONAL("__interceptor_free");
int asan_find_leaks(void) OPTIONAL("__lsan_do_recoverable_leak_check");

static heap_watch *watch;
static atomic_long held;

void heap_set_watch(heap_watch *new_watch) {
    watch = new_watch;
    held = 0;
}

// ASan takes some blocks without calling these, so they cannot be counted under it.
bool heap_has_leaked(long known) {
    return asan_find_leaks ? asan_find_leaks() != 0 : held > known;
}

UNCHECKED static bool fails(const void *caller, bool is_new_block) {
    if (!watch)
        return false;
    long call = ++watch->calls;
    if (call < MOST_WATCHED_CALLS)
        watch->callers[call] = caller;
    if (call == watch->fail_at) {
        errno = ENOMEM;
        return true;
    }
    held += is_new_block;
    return false;
}

void *watched_malloc(size_t size) {
    if (fails(__builtin_return_address(0), true))
        return NULL;
    return (asan_malloc ? asan_malloc : libc_malloc)(size);
}

void *watched_calloc(size_t count, size_t size) {
    if (fails(__builtin_return_address(0), true))
        return NULL;
    return (asan_calloc ? asan_calloc : libc_calloc)(count, size);
}

void *watched_realloc(void *block, size_t size) {
    if (fails(__builtin_return_address(0), !block))
        return NULL;
    return (asan_realloc ? asan_realloc : libc_realloc)(block, size);
}

void watched_free(void *block) {
    held -= block != NULL;
    (asan_free ? asan_free : libc_free)(block);
}
