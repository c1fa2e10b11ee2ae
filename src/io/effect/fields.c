#include "io/effect/fields.h"

#include "io/assimp/checks.h"
#include "io/effect/binary_plist.h"
#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"

enum { NAME_BYTES = 64 }; // more than any name that is used
enum { PEX_FIELD_DEPTH = 2, PLIST_FIELD_DEPTH = 3 };

typedef struct key {
    char text[NAME_BYTES];
} key;

typedef struct parser {
    XML_Parser xml;
    io_fields *fields;
    io_field_syntax syntax;
    size_t skipped_lines, depth, line;
    char *text; // of a .plist's open field
    size_t length;
    key key; // the latest in a .plist
} parser;

static key key_of(const char *name, const char *suffix) {
    key k;
    (void)snprintf(k.text, sizeof k.text, "%s%s", name, suffix);
    for (char *at = k.text; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    return k;
}

static void store(io_fields *fields, key name, const char *text, size_t line) {
    text += strspn(text, SPACE);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACE, text[length - 1]))
        length--;
    if (length > 0)
        json_object_set_new(fields->by_name, name.text,
                            json_pack("[s%I]", text, length, (json_int_t)line));
}

static void note_line(parser *p) {
    p->line = p->skipped_lines + (size_t)XML_GetCurrentLineNumber(p->xml);
}

static void check_root(parser *p, const char *name) {
    const char *wanted = p->syntax == IO_PEX ? "particleEmitterConfig" : "plist";
    if (io_same_letters(name, wanted))
        return;
    io_describe(p->fields->error, SUP_ERROR_BAD_DATA,
                "%s:%zu: is not a particle effect: it starts with <%.40s>, not <%s>",
                p->fields->path, p->line, name, wanted);
    XML_StopParser(p->xml, false);
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    parser *p = user;
    note_line(p);
    p->length = 0;
    if (++p->depth == 1)
        check_root(p, name);
    for (; p->syntax == IO_PEX && p->depth == PEX_FIELD_DEPTH && *attributes; attributes += 2)
        store(p->fields, key_of(name, io_same_letters(attributes[0], "value") ? "" : attributes[0]),
              attributes[1], p->line);
}

// `p->text` is as long as the file, which no text in it can exceed without entities of its own.
static void XMLCALL add_text(void *user, const char *text, int length) {
    parser *p = user;
    memcpy(p->text + p->length, text, (size_t)length);
    p->length += (size_t)length;
}

static void XMLCALL end_element(void *user, const char *name) {
    parser *p = user;
    if (p->depth-- != PLIST_FIELD_DEPTH || p->syntax != IO_PLIST)
        return;
    p->text[p->length] = '\0';
    if (strcmp(name, "key") == 0)
        p->key = key_of(p->text, "");
    else if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0)
        store(p->fields, p->key, name, p->line);
    else if (strcmp(name, "dict") != 0 && strcmp(name, "array") != 0)
        store(p->fields, p->key, p->text, p->line);
}

// Entities and default attributes can make a small file stand for a vast one.
static void XMLCALL check_doctype(void *user, const char *name, const char *system_id,
                                  const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    parser *p = user;
    if (!has_declarations)
        return;
    note_line(p);
    io_describe(p->fields->error, SUP_ERROR_UNSUPPORTED,
                "%s:%zu: its DOCTYPE declares entities or the like, which an effect may not; write "
                "their text in place",
                p->fields->path, p->line);
    XML_StopParser(p->xml, false);
}

static void store_binary(const char *name, const char *text, void *fields) {
    store(fields, key_of(name, ""), text, 0);
}

bool io_read_fields(const char *path, io_field_syntax syntax, io_fields *fields, sup_error *error) {
    *fields = (io_fields){.path = path, .by_name = json_object(), .error = error};
    io_bytes file, text;
    if (!io_read_file(path, &file, error))
        return false;
    bool is_binary = syntax == IO_PLIST && io_is_binary_plist(file);
    bool is_read = is_binary ? io_read_binary_plist(path, file, store_binary, fields, error)
                             : io_read_text(path, &text, error);
    free(file.data);
    if (is_binary || !is_read)
        return is_read;
    parser p = {.xml = io_create_xml_parser(),
                .fields = fields,
                .syntax = syntax,
                .text = IO_ALLOCATE(char, text.size + 1)};
    for (size_t i = strspn((const char *)text.data, SPACE); i-- > 0;)
        p.skipped_lines += text.data[i] == '\n';
    XML_SetUserData(p.xml, &p);
    XML_SetElementHandler(p.xml, start_element, end_element);
    XML_SetCharacterDataHandler(p.xml, add_text);
    XML_SetStartDoctypeDeclHandler(p.xml, check_doctype);
    bool ok = io_parse_xml(p.xml, path, text, error);
    XML_ParserFree(p.xml);
    free(p.text);
    free(text.data);
    return ok;
}

static const json_t *part_of(const io_fields *fields, const char *name, size_t index) {
    key k = key_of(name, "");
    return json_array_get(json_object_get(fields->by_name, k.text), index);
}

const char *io_field_text(const io_fields *fields, const char *name) {
    return json_string_value(part_of(fields, name, 0));
}

const char *io_field_place(io_arena *arena, const io_fields *fields, const char *name) {
    json_int_t line = json_integer_value(part_of(fields, name, 1));
    return line ? io_arena_print(arena, "%s:%zu", fields->path, (size_t)line) : fields->path;
}

void io_refuse_field(io_fields *fields, const char *name, const char *cause) {
    io_arena arena = {0};
    if (!fields->has_failed)
        io_describe(fields->error, SUP_ERROR_BAD_DATA, "%s: %s: \"%.40s\" %s",
                    io_field_place(&arena, fields, name), name, io_field_text(fields, name), cause);
    io_arena_free(&arena);
    fields->has_failed = true;
}

double io_field_number(io_fields *fields, const char *name, double limit) {
    const char *text = io_field_text(fields, name);
    if (!text || io_same_letters(text, "false"))
        return 0;
    if (io_same_letters(text, "true"))
        return 1;
    char *end, cause[64];
    double number = strtod(text, &end);
    if (*end || isnan(number)) {
        io_refuse_field(fields, name, io_number_fault(text, strlen(text)));
    } else if (fabs(number) > limit) {
        (void)snprintf(cause, sizeof cause, "is beyond the limit of %.0f", limit);
        io_refuse_field(fields, name, cause);
    }
    return fields->has_failed ? 0 : number;
}
