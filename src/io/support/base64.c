#include "io/support/base64.h"

#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool io_base64_decode(uint8_t *data, size_t *size) {
    uint8_t values[256] = {['-'] = 63, ['_'] = 64}; // plus 1, so that 0 is no digit
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)digits[i]] = i + 1;
    uint32_t bits = 0, bit_count = 0;
    size_t decoded = 0;
    for (size_t at = 0; at < *size; at++) {
        if (!values[data[at]]) {
            if (data[at] && strchr("= \t\r\n", data[at]))
                continue;
            *size = at;
            return false;
        }
        bits = bits << 6 | (values[data[at]] - 1U);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            data[decoded++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = decoded;
    return true;
}

char *io_base64_encode(io_arena *arena, const uint8_t *data, size_t size) {
    size_t length = (size + 2) / 3 * 4;
    char *text = IO_ARENA_NEW(arena, char, length + 1);
    memset(text, '=', length);
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        size_t at = bit / 8;
        uint32_t pair = (uint32_t)data[at] << 8 | (at + 1 < size ? data[at + 1] : 0);
        text[bit / 6] = digits[pair >> (10 - bit % 8) & 63];
    }
    return text;
}
