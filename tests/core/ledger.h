// An allocator that counts, and can fail one call.
#ifndef TESTS_CORE_LEDGER_H
#define TESTS_CORE_LEDGER_H

#include <stdlib.h>
#include <supple/supple.h>

typedef struct ledger {
    long calls, fail_at;
    size_t held;
} ledger;

static inline void *counted_allocate(size_t size, size_t alignment, void *user) {
    ledger *book = user;
    if (++book->calls == book->fail_at)
        return NULL;
    book->held += size;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static inline void counted_release(void *memory, size_t size, void *user) {
    ((ledger *)user)->held -= size;
    free(memory);
}

static inline sup_allocator ledger_allocator(ledger *book) {
    return (sup_allocator){counted_allocate, counted_release, book};
}

#endif
