// Memory for the io library. Readers check sizes against their limits first, so running out is not
// an input error: it ends the process with a message and status 1.
#ifndef IO_SUPPORT_MEMORY_H
#define IO_SUPPORT_MEMORY_H

#include "io/support/report.h"

_Noreturn void io_out_of_memory(void);

// Has jansson and meshoptimizer do the same; left alone, they drop values or crash. For a program
// to call once, at its start.
void io_guard_library_memory(void);

// As malloc() and realloc(), and never null: for libraries that take an allocator.
void *io_malloc(size_t size);
void *io_realloc(void *block, size_t size);

// Zeroed, and never null. Release with free().
void *io_allocate(size_t count, size_t size) __attribute__((returns_nonnull));
#define IO_ALLOCATE(type, count) ((type *)io_allocate(count, sizeof(type)))

// As realloc(), and never null. What it adds is not zeroed.
void *io_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

// For an array of `count` items that only ever grows by this function, from null: adds one zeroed
// item and returns the array, which may have moved. Release with free().
void *io_grow(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

// Appends a zeroed item and evaluates to its address.
#define IO_APPEND(items, count)                                                                    \
    ((items) = io_grow(items, count, sizeof *(items)), &(items)[(count)++])

// Owns many blocks and frees them together. Zeroed, it is empty.
typedef struct io_arena {
    void **blocks;
    size_t count;
} io_arena;

// Takes over a block from malloc, and returns it.
void *io_arena_adopt(io_arena *arena, void *block);

#define IO_ARENA_NEW(arena, type, count) ((type *)io_arena_adopt(arena, IO_ALLOCATE(type, count)))

// Null if `data` is null.
void *io_arena_copy(io_arena *arena, const void *data, size_t count, size_t size);

char *io_arena_print(io_arena *arena, const char *format, ...) IO_PRINTF(2);

// Moves every block of `from` into `arena`.
void io_arena_merge(io_arena *arena, io_arena *from);

void io_arena_free(io_arena *arena);

#endif
