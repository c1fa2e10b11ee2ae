#include "io/scene/patterns.h"

#include <string.h>

#define DIGITS "0123456789"

bool io_is_pattern(const char *text) {
    return strpbrk(text, "*?") != NULL;
}

static const char *next_character(const char *utf8) {
    do
        utf8++;
    while ((*utf8 & 0xC0) == 0x80);
    return utf8;
}

// Only the latest * is ever given more to cover, so the time is at most the product of the lengths.
bool io_matches_pattern(const char *name, const char *pattern) {
    const char *after_star = NULL, *covered_to = name;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            covered_to = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name = *pattern++ == '?' ? next_character(name) : name + 1;
        } else if (after_star) {
            name = covered_to = next_character(covered_to);
            pattern = after_star;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

int io_compare_naturally(const char *a, const char *b) {
    while (*a && *b) {
        size_t length = 1;
        if (strchr(DIGITS, *a) && strchr(DIGITS, *b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, DIGITS);
            if (length != strspn(b, DIGITS))
                return length < strspn(b, DIGITS) ? -1 : 1;
        }
        int order = memcmp(a, b, length);
        if (order != 0)
            return order;
        a += length;
        b += length;
    }
    return (*a != '\0') - (*b != '\0');
}
