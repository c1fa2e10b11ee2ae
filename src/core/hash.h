// The hash of simulation state. It detects a difference; it is not cryptographic.
#ifndef SUP_CORE_HASH_H
#define SUP_CORE_HASH_H

#include <stdint.h>
#include <string.h>

// One-to-one in each argument, so a change to a single word always shows.
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U; // 2^64 over the golden ratio
    return hash ^ hash >> 29;
}

// `size` is a multiple of 32. Four sums run side by side, since each multiply waits on the last.
static inline uint64_t hash_block(uint64_t hash, const void *block, size_t size) {
    uint64_t sums[4] = {hash, hash, hash, hash}, words[4];
    for (size_t offset = 0; offset < size; offset += sizeof words) {
        memcpy(words, (const char *)block + offset, sizeof words);
        for (int i = 0; i < 4; i++)
            sums[i] = hash_word(sums[i], words[i]);
    }
    for (int i = 0; i < 4; i++)
        hash = hash_word(hash_word(hash, sums[i]), i);
    return hash;
}

// The same for any size.
uint64_t sup_hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
