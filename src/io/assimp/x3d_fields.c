// Reads and writes the values of X3D attributes.
#include "io/assimp/x3d_writer.h"

#include "io/model/coincident.h"
#include "io/support/decimal_comma.h"
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"
#define SEPARATORS SPACE ","

bool x3d_fail(x3d_writer *w, const char *format, ...) {
    if (w->has_failed)
        return false;
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    w->has_failed = true;
    XML_StopParser(w->parser, false);
    return IO_FAIL(w->error, SUP_ERROR_BAD_DATA, "%s:%zu: %s", w->path,
                   (size_t)XML_GetCurrentLineNumber(w->parser), cause);
}

const char *x3d_attribute(const char **attributes, const char *name) {
    while (*attributes && strcmp(*attributes, name) != 0)
        attributes += 2;
    return *attributes ? attributes[1] : NULL;
}

// Whether commas cut the list into tuples of one size, as in "0 0 0,1 0 0" but not "0 1,5 0".
static bool has_commas_between_tuples(const char *text) {
    size_t size = 0, tuples = 0;
    for (; *(text += strspn(text, SEPARATORS)); tuples++) {
        size_t count = 0;
        for (; *text && *text != ','; count++) {
            text += strcspn(text, SEPARATORS);
            text += strspn(text, SPACE);
        }
        if (tuples > 0 && count != size)
            return false;
        size = count;
    }
    return size > 2 || tuples > 2;
}

// X3D counts a comma as a space, so "0,5 1,25" would be read as four whole numbers. Returns the
// first number that has one, or null if the commas have a better reading.
static const char *find_decimal_comma(const char *text) {
    if (strchr(text, '.'))
        return NULL;
    const char *first = NULL;
    bool has_leading_zero = false;
    for (const char *at = text; *(at += strspn(at, SPACE)); at += strcspn(at, SPACE)) {
        if (io_decimal_comma_length(at) == 0)
            continue;
        const char *fraction = at + strcspn(at, ",") + 1;
        has_leading_zero |= fraction[0] == '0' && isdigit((uint8_t)fraction[1]);
        first = first ? first : at;
    }
    return has_leading_zero || !has_commas_between_tuples(text) ? first : NULL;
}

x3d_numbers x3d_read_numbers(x3d_writer *w, const char **attributes, const char *name) {
    const char *at = x3d_attribute(attributes, name);
    x3d_numbers numbers = {0};
    const char *comma = at && !strcasestr(name, "index") ? find_decimal_comma(at) : NULL;
    if (comma)
        x3d_fail(w, "%s: \"%s\" has a decimal comma; export it again with decimal points", name,
                 io_arena_print(&w->arena, "%.*s",
                                (int)fmin((double)io_decimal_comma_length(comma), 40), comma));
    while (at && !w->has_failed && *(at += strspn(at, SEPARATORS))) {
        char *end;
        float value = strtof(at, &end);
        size_t length = strcspn(at, SEPARATORS);
        if (end != at + length || !isfinite(value))
            x3d_fail(w, "%s: \"%.*s\" is not a finite number", name, length < 40 ? (int)length : 40,
                     at);
        *IO_APPEND(numbers.values, numbers.count) = value;
        at = end;
    }
    io_arena_adopt(&w->arena, numbers.values);
    return w->has_failed ? (x3d_numbers){0} : numbers;
}

void x3d_tidy_rotations(x3d_numbers rotations, double radians_per_unit) {
    for (size_t at = 0; at + 4 <= rotations.count; at += 4) {
        float *r = rotations.values + at;
        r[3] = r[0] == 0 && r[1] == 0 && r[2] == 0 ? 0 : (float)(r[3] * radians_per_unit);
        io_normalize(r);
    }
}

void x3d_write_numbers(x3d_writer *w, const char *name, x3d_numbers numbers) {
    fprintf(w->out, " %s=\"", name);
    for (size_t i = 0; i < numbers.count; i++)
        fprintf(w->out, i ? " %.9g" : "%.9g", numbers.values[i]);
    fputc('"', w->out);
}

void x3d_write_text(x3d_writer *w, const char *name, const char *text) {
    fprintf(w->out, " %s=\"", name);
    for (; *text; text++)
        fprintf(w->out, strchr("<&\"", *text) ? "&#%d;" : "%c", *text);
    fputc('"', w->out);
}

void x3d_write_data(x3d_writer *w, x3d_role role, x3d_numbers data) {
    static const char *const names[][2] = {{"Coordinate", "point"},
                                           {"TextureCoordinate", "point"},
                                           {"Normal", "vector"},
                                           {"Color", "color"}};
    fprintf(w->out, "<%s%s", names[role][0], data.width == 4 ? "RGBA" : "");
    x3d_write_numbers(w, names[role][1], data);
    fputs("/>", w->out);
}

const char *x3d_decode_url(io_arena *arena, const char *url) {
    char *plain = IO_ARENA_NEW(arena, char, strlen(url) + 1);
    size_t length = 0;
    while (*url) {
        bool is_escape = url[0] == '%' && isxdigit((uint8_t)url[1]) && isxdigit((uint8_t)url[2]);
        plain[length++] =
            (char)(is_escape ? strtol((const char[]){url[1], url[2], 0}, NULL, 16) : *url);
        url += is_escape ? 3 : 1;
    }
    return io_arena_utf8(arena, plain, length);
}

void x3d_write_url(x3d_writer *w, const char *urls) {
    const char *chosen = NULL;
    while (*(urls += strspn(urls, SEPARATORS))) {
        urls += *urls == '"';
        int length = (int)strcspn(urls, "\"");
        const char *name =
            x3d_decode_url(&w->arena, io_arena_print(&w->arena, "%.*s", length, urls));
        bool is_there = io_exists(io_find_texture(&w->arena, w->path, name));
        if (!chosen || is_there)
            chosen = name;
        urls += is_there ? strlen(urls) : (size_t)length + (urls[length] == '"');
    }
    fputs(" url=\"", w->out);
    for (; chosen && *chosen; chosen++)
        fprintf(w->out, isalnum((uint8_t)*chosen) ? "%c" : "%%%02X", (uint8_t)*chosen);
    fputc('"', w->out);
}
