#include "io/obj/scanner.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool obj_scanner_open(obj_scanner *scanner, const char *path, sup_error *error) {
    *scanner = (obj_scanner){.path = path, .error = error};
    scanner->plain_numbers = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!scanner->plain_numbers)
        return IO_FAIL(error, SUP_ERROR_OUT_OF_MEMORY, "%s: out of memory", path);
    if (!io_read_text(path, &scanner->text, error))
        return false;
    scanner->next = (char *)scanner->text.data;
    return true;
}

void obj_scanner_close(obj_scanner *scanner) {
    if (scanner->plain_numbers)
        freelocale(scanner->plain_numbers);
    free(scanner->text.data);
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\v' || letter == '\f';
}

static char *skip_blanks(char *at) {
    while (is_blank(*at))
        at++;
    return at;
}

static char *trim_end(const char *start, char *end) {
    while (end > start && (is_blank(end[-1]) || !end[-1]))
        end--;
    return end;
}

// In Shift JIS and the like, the second byte of a name's last character may be a backslash.
static bool is_continued(const char *start, const char *end) {
    return end > start && end[-1] == '\\' && (end - 1 == start || (uint8_t)end[-2] < 0x80);
}

// Takes one line, and those that a backslash at its end joins to it. A comment is never continued,
// since one may end in a Windows folder.
static void take_statement(obj_scanner *scanner) {
    char *start = scanner->next;
    if (strncmp(start, "\xEF\xBB\xBF", 3) == 0) // where two files were joined
        start += 3;
    scanner->at = start = skip_blanks(start);
    scanner->line = scanner->lines_read + 1;
    for (;; start = scanner->next) {
        char *end = strchrnul(start, '\n');
        scanner->next = *end ? end + 1 : NULL;
        scanner->lines_read++;
        char *last = trim_end(start, end);
        if (*scanner->at == '#' || !scanner->next || !is_continued(start, last)) {
            *last = '\0';
            return;
        }
        last[-1] = *end = ' ';
    }
}

static const char *take_word(obj_scanner *scanner) {
    char *word = scanner->at;
    char *end = word;
    while (*end && !is_blank(*end))
        end++;
    scanner->at = skip_blanks(end);
    *end = '\0';
    return word;
}

const char *obj_next_statement(obj_scanner *scanner) {
    while (scanner->next) {
        take_statement(scanner);
        if (*scanner->at)
            return take_word(scanner);
    }
    return NULL;
}

const char *obj_next_word(obj_scanner *scanner) {
    return *scanner->at && *scanner->at != '#' ? take_word(scanner) : NULL;
}

const char *obj_rest(obj_scanner *scanner) {
    char *rest = scanner->at;
    size_t length = strlen(rest);
    scanner->at += length;
    if (rest[0] != '"' || strchr(rest + 1, '"') != rest + length - 1)
        return rest;
    rest[length - 1] = '\0';
    return rest + 1;
}

bool obj_accept_number(obj_scanner *scanner, float *value) {
    char *end;
    float number = strtof_l(scanner->at, &end, scanner->plain_numbers);
    if (end == scanner->at || (*end && !is_blank(*end)) || !isfinite(number))
        return false;
    *value = number;
    scanner->at = skip_blanks(end);
    return true;
}

// Reads a word such as -1.25 as strtof() does, or returns false. Its digits and their power of ten
// are exact in a double, and their quotient rounds rightly unless it lies midway between floats.
static bool parse_plain_number(const char *word, float *value) {
    const char *at = word + (*word == '-');
    double digits = 0, unit = 1;
    bool has_point = false;
    int count = 0;
    for (; *at; at++) {
        if (*at == '.' && !has_point) {
            has_point = true;
            continue;
        }
        if (*at < '0' || *at > '9' || ++count > DBL_DIG)
            return false;
        digits = 10 * digits + (*at - '0');
        unit *= has_point ? 10 : 1;
    }
    double quotient = digits / unit;
    uint64_t bits, half = (uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    memcpy(&bits, &quotient, sizeof bits);
    *value = (float)(*word == '-' ? -quotient : quotient);
    return count > 0 && (bits & (2 * half - 1)) != half;
}

static bool parse_number(obj_scanner *scanner, const char *word, float *value) {
    if (parse_plain_number(word, value))
        return true;
    char *end;
    *value = strtof_l(word, &end, scanner->plain_numbers);
    if (end > word && *end == '#') {
        if (end[-1] == '.' && (end[1] == 'I' || end[1] == 'Q')) // Visual C++'s 1.#INF and 1.#QNAN
            *value = NAN;
        else
            scanner->at += strlen(scanner->at); // a comment
        return true;
    }
    if (end > word && !*end)
        return true;
    if (*end != ',')
        return obj_fail(scanner, SUP_ERROR_BAD_DATA, "\"%.40s\" is not a number", word);
    if (end[1] >= '0' && end[1] <= '9' && !strchr(end + 1, ',') && !strchr(end, '.'))
        return obj_fail(scanner, SUP_ERROR_BAD_DATA,
                        "\"%.40s\" has a decimal comma; export it again with decimal points", word);
    return obj_fail(scanner, SUP_ERROR_BAD_DATA,
                    "\"%.40s\" has a comma; only spaces may stand between numbers", word);
}

int obj_read_numbers(obj_scanner *scanner, float *values, int least, int most,
                     bool must_be_finite) {
    int count = 0;
    for (const char *word; (word = obj_next_word(scanner)); count++) {
        if (count == most)
            return obj_fail(scanner, SUP_ERROR_BAD_DATA, "expected at most %d numbers", most);
        if (!parse_number(scanner, word, &values[count]))
            return 0;
        if (must_be_finite && !isfinite(values[count]))
            return obj_fail(scanner, SUP_ERROR_BAD_DATA, "\"%.40s\" is not a finite number", word);
    }
    if (count < least)
        return obj_fail(scanner, SUP_ERROR_BAD_DATA, "expected %d number%s but found %d%s", least,
                        least == 1 ? "" : "s", count,
                        scanner->next ? "" : "; the file may be cut short");
    return count;
}

bool obj_fail(const obj_scanner *scanner, sup_status status, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return IO_FAIL(scanner->error, status, "%s:%zu: %s", scanner->path, scanner->line, cause);
}
