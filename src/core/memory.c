#include "core/memory.h"

#include "core/error.h"
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

// Lies in the cache line before the memory that is handed out.
typedef struct sup_block {
    struct sup_block *next;
    void *start;
    size_t size;
} sup_block;

sup_status sup_allocator_check(const sup_allocator *allocator, sup_error *error) {
    if (allocator && !allocator->allocate != !allocator->release)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "an allocator needs both allocate and release");
    return SUP_OK;
}

sup_pool sup_pool_make(const sup_allocator *allocator) {
    sup_pool pool = {0};
    if (allocator)
        pool.allocator = *allocator;
    return pool;
}

void *sup_pool_take_scratch(sup_pool *pool, size_t count, size_t size) {
    const sup_allocator *host = &pool->allocator;
    char *start = NULL;
    size_t total = count * size + ALIGNMENT;
    if (!pool->failed && count <= SIZE_MAX / 2 / size)
        start = host->allocate ? host->allocate(total, ALIGNMENT, host->user)
                               : malloc(total + ALIGNMENT);
    if (!start) {
        pool->failed = true;
        return NULL;
    }
    char *aligned = start + (ALIGNMENT - (uintptr_t)start % ALIGNMENT) % ALIGNMENT;
    sup_block *block = (sup_block *)(void *)aligned;
    *block = (sup_block){pool->blocks, start, total};
    pool->blocks = block;
    return aligned + ALIGNMENT;
}

void *sup_pool_take(sup_pool *pool, size_t count, size_t size) {
    void *taken = sup_pool_take_scratch(pool, count, size);
    return taken ? memset(taken, 0, count * size) : NULL;
}

void *sup_pool_copy(sup_pool *pool, const void *source, size_t count, size_t size) {
    void *copy = sup_pool_take(pool, count, size);
    return copy && count ? memcpy(copy, source, count * size) : copy;
}

void *sup_pool_new_owner(const sup_allocator *allocator, size_t size) {
    sup_pool pool = sup_pool_make(allocator);
    void *owner = sup_pool_take(&pool, 1, size);
    return owner ? memcpy(owner, &pool, sizeof pool) : NULL;
}

void sup_pool_free(const sup_pool *pool) {
    sup_allocator host = pool->allocator;
    for (sup_block *next = pool->blocks; next;) {
        sup_block block = *next;
        next = block.next;
        if (host.release)
            host.release(block.start, block.size, host.user);
        else
            free(block.start);
    }
}
