#include "core/hash.h"

uint64_t sup_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    size_t whole = size / 32 * 32;
    hash = hash_block(hash, bytes, whole);
    for (size_t i = whole; i < size; i++)
        hash = hash_word(hash, ((const unsigned char *)bytes)[i]);
    return hash;
}
