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

// `size` is a multiple of 8.
static inline uint64_t hash_block(uint64_t hash, const void *block, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)block + offset, sizeof word);
        hash = hash_word(hash, word);
    }
    return hash;
}

#endif
