#include "io/support/memory.h"

#include <errno.h>
#include <jansson.h>
#include <meshoptimizer.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void io_out_of_memory(void) {
    (void)fputs("supple: out of memory\n", stderr);
    exit(1);
}

static void *or_exit(void *block) {
    if (!block)
        io_out_of_memory();
    return block;
}

// assimp, libtiff and libwebp take no allocator, and crash after some failed allocations.
static void explain_crash(int signal_number) {
    if (errno == ENOMEM)
        io_out_of_memory();
    (void)raise(signal_number);
}

static void watch_for_crash(int signal_number) {
    const struct sigaction once = {.sa_handler = explain_crash, .sa_flags = SA_RESETHAND};
    struct sigaction old;
    if (sigaction(signal_number, NULL, &old) == 0 && old.sa_handler == SIG_DFL) // not a sanitiser's
        (void)sigaction(signal_number, &once, NULL);
}

void io_guard_library_memory(void) {
    watch_for_crash(SIGSEGV);
    watch_for_crash(SIGABRT);
    json_set_alloc_funcs(io_malloc, free);
    meshopt_setAllocator(io_malloc, free);
}

void *io_malloc(size_t size) {
    return or_exit(malloc(size ? size : 1));
}

void *io_realloc(void *block, size_t size) {
    return or_exit(realloc(block, size ? size : 1));
}

void *io_allocate(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size ? size : 1));
}

void *io_resize(void *block, size_t count, size_t size) {
    return or_exit(reallocarray(block, count ? count : 1, size));
}

void *io_grow(void *items, size_t count, size_t size) {
    bool is_full = (count & (count - 1)) == 0; // the capacity is the next power of two
    if (is_full)
        items = io_resize(items, 2 * count, size);
    memset((char *)items + count * size, 0, size);
    return items;
}

void *io_arena_adopt(io_arena *arena, void *block) {
    *IO_APPEND(arena->blocks, arena->count) = block;
    return block;
}

void *io_arena_copy(io_arena *arena, const void *data, size_t count, size_t size) {
    if (!data)
        return NULL;
    return memcpy(io_arena_adopt(arena, io_allocate(count, size)), data, count * size);
}

char *io_arena_print(io_arena *arena, const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return io_arena_adopt(arena, or_exit(length < 0 ? NULL : text));
}

void io_arena_merge(io_arena *arena, io_arena *from) {
    for (size_t i = 0; i < from->count; i++)
        io_arena_adopt(arena, from->blocks[i]);
    free(from->blocks);
    *from = (io_arena){0};
}

void io_arena_free(io_arena *arena) {
    for (size_t i = 0; i < arena->count; i++)
        free(arena->blocks[i]);
    free(arena->blocks);
    *arena = (io_arena){0};
}
