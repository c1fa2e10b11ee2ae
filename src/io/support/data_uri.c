#include "io/support/data_uri.h"

#include "io/support/base64.h"
#include <string.h>

static int hex_value(char digit) {
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    int letter = digit | 0x20;
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

char *io_percent_decode(io_arena *arena, const char *text, size_t *size) {
    char *decoded = IO_ARENA_NEW(arena, char, strlen(text) + 1);
    for (*size = 0; *text; ++*size) {
        bool is_escape = text[0] == '%' && hex_value(text[1]) >= 0 && hex_value(text[2]) >= 0;
        decoded[*size] = (char)(is_escape ? 16 * hex_value(text[1]) + hex_value(text[2]) : text[0]);
        text += is_escape ? 3 : 1;
    }
    return decoded;
}

bool io_read_data_uri(io_arena *arena, const char *uri, io_bytes *bytes, sup_error *error) {
    const char *comma = strchr(uri, ',');
    if (!comma)
        return IO_FAIL(error, SUP_ERROR_BAD_DATA, "a data: URI needs a comma before its data");
    size_t marker = strlen(";base64");
    bytes->data = (uint8_t *)io_percent_decode(arena, comma + 1, &bytes->size);
    bool is_base64 = (size_t)(comma - uri) > marker && !memcmp(comma - marker, ";base64", marker);
    return !is_base64 || io_base64_decode(bytes->data, &bytes->size) ||
           IO_FAIL(error, SUP_ERROR_BAD_DATA, "character %zu of its data is not base64",
                   bytes->size + 1);
}
