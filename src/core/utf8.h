#ifndef SUP_CORE_UTF8_H
#define SUP_CORE_UTF8_H

#include <supple/base.h>

// The length of the well-formed sequence at the start of `data`, or 0.
static inline size_t utf8_sequence_length(const uint8_t *data, size_t size) {
    static const uint32_t shortest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (data[0] < 0x80)
        return 1;
    size_t length = 2 + (size_t)(data[0] >= 0xE0) + (size_t)(data[0] >= 0xF0);
    if (data[0] < 0xC0 || data[0] > 0xF4 || length > size)
        return 0;
    uint32_t code = data[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((data[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (data[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < shortest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

#endif
