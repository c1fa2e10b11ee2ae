// Reads and writes the values of X3D attributes.
#include "io/assimp/x3d_writer.h"

#include "io/model/coincident.h"
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " \t\r\n,"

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

// X3D counts a comma as a space, so "0,5 1,25" would be read as four whole numbers. No program
// writes lists in that way, with a comma inside most words and no point anywhere.
static bool has_decimal_commas(const char *text) {
    size_t commas = 0;
    size_t words = 0;
    bool has_leading_zero = false;
    for (const char *at = text; *at; at++) {
        words += *at != ' ' && (at == text || at[-1] == ' ');
        if (at > text && *at == ',' && isdigit((uint8_t)at[-1]) && isdigit((uint8_t)at[1])) {
            commas++;
            has_leading_zero = has_leading_zero || (at[1] == '0' && isdigit((uint8_t)at[2]));
        }
    }
    return !strchr(text, '.') && (has_leading_zero || (2 * commas > words && commas <= words));
}

x3d_numbers x3d_read_numbers(x3d_writer *w, const char **attributes, const char *name) {
    const char *at = x3d_attribute(attributes, name);
    x3d_numbers numbers = {0};
    if (at && !strcasestr(name, "index") && has_decimal_commas(at))
        x3d_fail(w, "%s: has decimal commas; export it again with decimal points", name);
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
        bool is_there = io_exists(io_find_companion(&w->arena, w->path, name));
        if (!chosen || is_there)
            chosen = name;
        urls += is_there ? strlen(urls) : (size_t)length + (urls[length] == '"');
    }
    fputs(" url=\"", w->out);
    for (; chosen && *chosen; chosen++)
        fprintf(w->out, isalnum((uint8_t)*chosen) ? "%c" : "%%%02X", (uint8_t)*chosen);
    fputc('"', w->out);
}
