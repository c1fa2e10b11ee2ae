#ifndef IO_GLTF_LITTLE_ENDIAN_H
#define IO_GLTF_LITTLE_ENDIAN_H

#include <stddef.h>
#include <stdint.h>

// Of 1 to 4 bytes, at any alignment.
static inline uint32_t load_unsigned(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << (8 * i);
    return value;
}

// Of 1 or 2 bytes.
static inline int32_t load_signed(const uint8_t *bytes, size_t size) {
    return size == 1 ? (int8_t)bytes[0] : (int16_t)load_unsigned(bytes, 2);
}

static inline void store_unsigned(uint8_t *bytes, size_t size, uint32_t value) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
}

#endif
