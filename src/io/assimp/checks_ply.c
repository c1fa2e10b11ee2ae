// Walks a PLY file as its header describes it. assimp makes up whatever is missing.
#include "io/assimp/checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct property {
    size_t count_size; // bytes; 0 unless it is a list
    size_t value_size;
} property;

typedef struct element {
    char name[32];
    unsigned long long count;
    property *properties;
    size_t property_count;
} element;

typedef struct walker {
    const char *path;
    const char *at, *end;
    size_t line;
    bool is_binary, is_big_endian;
    bool is_cut;
    element *elements;
    size_t element_count;
    sup_error *error;
} walker;

static size_t size_of_type(const char *name) {
    static const char *const names[] = {" char uchar int8 uint8 ", " short ushort int16 uint16 ",
                                        " int uint float int32 uint32 float32 ",
                                        " double float64 "};
    char word[40];
    (void)snprintf(word, sizeof word, " %s ", name);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strstr(names[i], word))
            return (size_t)1 << i;
    return 0;
}

static bool read_header_line(walker *w, char words[4][32]) {
    if (strcmp(words[0], "format") == 0) {
        w->is_binary = strcmp(words[1], "ascii") != 0;
        w->is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
    } else if (strcmp(words[0], "element") == 0) {
        element *added = IO_APPEND(w->elements, w->element_count);
        char *end;
        added->count = strtoull(words[2], &end, 10);
        memcpy(added->name, words[1], sizeof added->name);
        return end > words[2] && !*end;
    } else if (strcmp(words[0], "property") == 0) {
        bool is_list = strcmp(words[1], "list") == 0;
        property added = {is_list ? size_of_type(words[2]) : 0,
                          size_of_type(words[is_list ? 3 : 1])};
        if (w->element_count == 0 || added.value_size == 0 || (is_list && added.count_size == 0))
            return false;
        element *owner = &w->elements[w->element_count - 1];
        *IO_APPEND(owner->properties, owner->property_count) = added;
    }
    return true;
}

static bool read_header(walker *w) {
    if (strncmp(w->at, "ply", 3) != 0 && strncmp(w->at, "PLY", 3) != 0)
        return IO_FAIL(w->error, SUP_ERROR_BAD_DATA,
                       "%s: is not a PLY file: it must start with \"ply\"", w->path);
    for (const char *end; (end = memchr(w->at, '\n', (size_t)(w->end - w->at))); w->line++) {
        char text[160];
        char words[4][32] = {0};
        (void)snprintf(text, sizeof text, "%.*s", (int)(end - w->at), w->at);
        (void)sscanf(text, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
        w->at = end + 1;
        if (strcmp(words[0], "end_header") == 0) {
            w->line++;
            return true;
        }
        if (!read_header_line(w, words))
            return IO_FAIL(w->error, SUP_ERROR_BAD_DATA, "%s:%zu: this %s is not valid PLY",
                           w->path, w->line, words[0]);
    }
    return IO_FAIL(w->error, SUP_ERROR_BAD_DATA, "%s: is cut short, within its header", w->path);
}

// A binary `value` is right only for a list's count.
static bool take_value(walker *w, size_t size, double *value) {
    if (w->is_binary) {
        w->is_cut = (size_t)(w->end - w->at) < size;
        *value = 0;
        for (size_t i = 0; i < size && !w->is_cut; i++)
            *value = 256 * *value + (uint8_t)w->at[w->is_big_endian ? i : size - 1 - i];
        w->at += w->is_cut ? 0 : size;
        return !w->is_cut;
    }
    w->at += strspn(w->at, " \t");
    size_t length = strcspn(w->at, " \t\n");
    w->is_cut = length == 0 && w->at + strspn(w->at, " \t\n") == w->end;
    if (length == 0)
        return IO_FAIL(w->error, SUP_ERROR_BAD_DATA,
                       "%s:%zu: has fewer numbers than the header says", w->path, w->line);
    char *end;
    *value = strtod(w->at, &end);
    if (end != w->at + length)
        return IO_FAIL(w->error, SUP_ERROR_BAD_DATA, "%s:%zu: \"%.*s\" %s", w->path, w->line,
                       length < 40 ? (int)length : 40, w->at, io_number_fault(w->at, length));
    w->at = end;
    return true;
}

static bool is_blank_line(const char *line) {
    return line[strspn(line, " \t")] == '\n';
}

static bool take_item(walker *w, const element *kind) {
    for (; !w->is_binary && is_blank_line(w->at); w->line++)
        w->at += strcspn(w->at, "\n") + 1;
    for (size_t p = 0; p < kind->property_count; p++) {
        const property *next = &kind->properties[p];
        double count = 1;
        double value;
        if (next->count_size && !take_value(w, next->count_size, &count))
            return false;
        for (size_t i = 0; (double)i < count; i++)
            if (!take_value(w, next->value_size, &value))
                return false;
    }
    if (!w->is_binary) {
        w->at += strcspn(w->at, "\n");
        w->at += w->at < w->end;
        w->line++;
    }
    return true;
}

static bool read_body(walker *w) {
    for (size_t e = 0; e < w->element_count; e++) {
        const element *kind = &w->elements[e];
        for (unsigned long long i = 0; kind->property_count > 0 && i < kind->count; i++) {
            if (take_item(w, kind))
                continue;
            if (w->is_cut)
                io_describe(w->error, SUP_ERROR_BAD_DATA,
                            "%s: is cut short: it holds %llu of its %llu \"%s\" elements", w->path,
                            i, kind->count, kind->name);
            return false;
        }
    }
    return true;
}

// assimp drops a line feed at the start of a binary body, taking it for the end of a CRLF. This
// gives it a real CRLF to find.
static void shield_body(io_bytes *file, size_t body) {
    if (file->data[body] != '\n' || file->data[body - 2] == '\r')
        return;
    uint8_t *longer = IO_ALLOCATE(uint8_t, file->size + 2);
    memcpy(longer, file->data, body - 1);
    longer[body - 1] = '\r';
    memcpy(longer + body, file->data + body - 1, file->size - body + 1);
    free(file->data);
    *file = (io_bytes){longer, file->size + 1};
}

// assimp misreads a last line that has no end, and takes a blank line for an element.
static void tidy_text(io_bytes *file) {
    uint8_t *tidy = IO_ALLOCATE(uint8_t, file->size + 2);
    size_t size = 0;
    for (const char *line = (const char *)file->data; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        if (!is_blank_line(line)) {
            memcpy(tidy + size, line, length);
            size += length;
            tidy[size++] = '\n';
        }
        line += length;
    }
    free(file->data);
    *file = (io_bytes){tidy, size};
}

bool io_check_ply(const char *path, io_bytes *file, sup_error *error) {
    const char *start = (const char *)file->data;
    walker w = {.path = path, .at = start, .end = start + file->size, .line = 1, .error = error};
    bool ok = read_header(&w);
    size_t body = (size_t)(w.at - start);
    ok = ok && read_body(&w);
    if (ok && w.is_binary)
        shield_body(file, body);
    else if (ok)
        tidy_text(file);
    for (size_t e = 0; e < w.element_count; e++)
        free(w.elements[e].properties);
    free(w.elements);
    return ok;
}
