#include "io/support/decimal_comma.h"

#include <string.h>

#define DIGITS "0123456789"

enum { MOST_SHOWN = 40 };

size_t io_decimal_comma_length(const char *text) {
    const char *whole = text + (*text == '-'), *comma = whole + strspn(whole, DIGITS);
    if (comma == whole || *comma != ',')
        return 0;
    const char *end = comma + 1 + strspn(comma + 1, DIGITS);
    bool goes_on = *end == '.' || (*end == ',' && strspn(end + 1, DIGITS "-") > 0);
    return end == comma + 1 || goes_on ? 0 : (size_t)(end - text);
}

const char *io_decimal_comma_fault(io_arena *arena, const char *text) {
    size_t length = io_decimal_comma_length(text);
    if (length == 0 || length > MOST_SHOWN)
        return NULL;
    char *mended = io_arena_print(arena, "%.*s", (int)length, text);
    mended[strcspn(mended, ",")] = '.';
    return io_arena_print(arena, "\"%.*s\" has a decimal comma; write %s", (int)length, text,
                          mended);
}

const char *io_decimal_comma_before(io_arena *arena, const char *text, size_t size) {
    size_t start = size;
    while (start > 0 && strchr(DIGITS, text[start - 1]))
        start--;
    if (start == 0 || start == size || text[--start] != ',')
        return NULL;
    while (start > 0 && strchr(DIGITS ".-", text[start - 1]))
        start--;
    return io_decimal_comma_fault(arena, text + start);
}
