// All of the library's memory is taken from pools, and a pool is given back whole.
#ifndef SUP_CORE_MEMORY_H
#define SUP_CORE_MEMORY_H

#include <supple/base.h>

typedef struct sup_pool {
    sup_allocator allocator;
    struct sup_block *blocks;
    bool failed; // once set, every take returns null, so a run of takes needs one check
} sup_pool;

// Both of an allocator's functions must be given, or neither. Null is allowed.
sup_status sup_allocator_check(const sup_allocator *allocator, sup_error *error);

// `allocator` may be null.
sup_pool sup_pool_make(const sup_allocator *allocator);

// Zeroed, and aligned to a cache line.
void *sup_pool_take(sup_pool *pool, size_t count, size_t size);
void *sup_pool_copy(sup_pool *pool, const void *source, size_t count, size_t size);

// Not zeroed, so most systems give it no pages until it is written.
void *sup_pool_take_scratch(sup_pool *pool, size_t count, size_t size);

#define SUP_TAKE(pool, type, count) ((type *)sup_pool_take(pool, count, sizeof(type)))

// A zeroed struct whose first member is the pool that it was taken from.
void *sup_pool_new_owner(const sup_allocator *allocator, size_t size);

#define SUP_NEW_OWNER(allocator, type) ((type *)sup_pool_new_owner(allocator, sizeof(type)))

// The pool itself may lie in memory that was taken from it.
void sup_pool_free(const sup_pool *pool);

#endif
