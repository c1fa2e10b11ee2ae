#include "io/support/memo.h"

#include "core/hash.h" // inline arithmetic alone
#include <sys/mman.h>

enum { SLOTS = 256, SLOT_BYTES = 1 << 15 }; // only the pages that are used take memory

// There is no lock, since a process may be killed at any time. One that is half written, or holds
// another key's result, fails its check.
typedef struct slot {
    uint64_t check;
    volatile size_t size;
    uint8_t result[SLOT_BYTES];
} slot;

static slot *slots;

void io_memo_start(void) {
    void *shared =
        mmap(NULL, SLOTS * sizeof(slot), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    slots = shared == MAP_FAILED ? NULL : shared;
}

uint64_t io_memo_mix(uint64_t key, const void *data, size_t size) {
    size_t whole = size - size % 32;
    key = hash_block(hash_word(key, size), data, whole);
    for (size_t i = whole; i < size; i++)
        key = hash_word(key, ((const uint8_t *)data)[i]);
    return key;
}

size_t io_memo_find(uint64_t key, void *result, size_t room) {
    if (!slots)
        return 0;
    const slot *kept = &slots[key % SLOTS];
    size_t size = kept->size;
    if (size == 0 || size > room || size > SLOT_BYTES)
        return 0;
    memcpy(result, kept->result, size);
    return io_memo_mix(key, result, size) == kept->check ? size : 0;
}

void io_memo_keep(uint64_t key, const void *result, size_t size) {
    if (!slots || size > SLOT_BYTES)
        return;
    slot *kept = &slots[key % SLOTS];
    memcpy(kept->result, result, size);
    kept->size = size;
    kept->check = io_memo_mix(key, result, size);
}
