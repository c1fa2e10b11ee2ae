#include "io/assimp/checks.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { STL_HEADER_BYTES = 84, STL_TRIANGLE_BYTES = 50, XML_CHUNK_BYTES = 1 << 29 };

const char *io_number_fault(const char *word, size_t length) {
    return memchr(word, ',', length) && !memchr(word, '.', length)
               ? "has a decimal comma; export it again with decimal points"
               : "is not a number";
}

bool io_check_binary_stl(const char *path, io_bytes *file, sup_error *error) {
    if (file->size < STL_HEADER_BYTES)
        return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s: is cut short, within its header", path);
    uint64_t promised = 0;
    for (int i = 1; i <= 4; i++)
        promised = promised << 8 | file->data[STL_HEADER_BYTES - i];
    size_t present = (file->size - STL_HEADER_BYTES) / STL_TRIANGLE_BYTES;
    if (promised > present)
        return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                       "%s: is cut short, or not an STL file: it holds %zu of %llu triangles", path,
                       present, (unsigned long long)promised);
    file->size = STL_HEADER_BYTES + STL_TRIANGLE_BYTES * (size_t)promised;
    return true;
}

static bool check_stl_vertex(const char *path, size_t line, const char *at, sup_error *error) {
    for (int i = 0; i < 3; i++) {
        at += strspn(at, " \t");
        size_t length = strcspn(at, " \t\n");
        char *end;
        (void)strtod(at, &end);
        if (length == 0)
            return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s:%zu: a vertex needs 3 numbers", path,
                           line);
        if (end != at + length)
            return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s:%zu: \"%.*s\" %s", path, line,
                           length < 40 ? (int)length : 40, at, io_number_fault(at, length));
        at = end;
    }
    return true;
}

// Some CAD programs write capitals. What follows "solid" is a name, and keeps them.
static void lower_keywords(char *text) {
    for (char *at = text; *at; at++) {
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
        if (*at == 'd' && at - text >= 4 && memcmp(at - 4, "solid", strlen("solid")) == 0)
            at += strcspn(at, "\n") - 1;
    }
}

bool io_check_text_stl(const char *path, io_bytes text, sup_error *error) {
    lower_keywords((char *)text.data);
    const char *at = (const char *)text.data;
    if (strncmp(at + strspn(at, " \t\n"), "solid", strlen("solid")) != 0)
        return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                       "%s: is not an STL file: as text it must start with \"solid\"", path);
    bool is_whole = false;
    size_t line = 0;
    for (; *at; at += strcspn(at, "\n"), at += *at == '\n') {
        line++;
        at += strspn(at, " \t");
        if (strncmp(at, "endsolid", strlen("endsolid")) == 0)
            is_whole = true;
        if (strncmp(at, "vertex", strlen("vertex")) != 0)
            continue;
        is_whole = false;
        if (!check_stl_vertex(path, line, at + strlen("vertex"), error))
            return false;
    }
    return is_whole || IO_FAIL(error, SUP_ERROR_BAD_DATA,
                               "%s:%zu: is cut short: \"endsolid\" is missing", path, line);
}

XML_Parser io_create_xml_parser(void) {
    return XML_ParserCreate_MM("UTF-8", &(XML_Memory_Handling_Suite){io_malloc, io_realloc, free},
                               NULL);
}

bool io_parse_xml(XML_Parser parser, const char *path, io_bytes text, sup_error *error) {
    const char *at = (const char *)text.data;
    const char *end = at + text.size;
    size_t skipped_lines = 0; // XML allows nothing before its declaration; editors leave space
    for (; *at == ' ' || *at == '\t' || *at == '\n'; at++)
        skipped_lines += *at == '\n';
    enum XML_Status status = XML_STATUS_OK;
    for (; status == XML_STATUS_OK && end - at > XML_CHUNK_BYTES; at += XML_CHUNK_BYTES)
        status = XML_Parse(parser, at, XML_CHUNK_BYTES, false);
    if (status == XML_STATUS_OK && XML_Parse(parser, at, (int)(end - at), true) == XML_STATUS_OK)
        return true;
    enum XML_Error code = XML_GetErrorCode(parser);
    if (code == XML_ERROR_ABORTED)
        return false;
    bool is_cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                  code == XML_ERROR_PARTIAL_CHAR;
    return IO_FAIL(
        error, SUP_ERROR_BAD_DATA, "%s:%zu: %s%s", path,
        skipped_lines + (size_t)XML_GetCurrentLineNumber(parser),
        is_cut ? "is cut short" : "is not valid XML: ", is_cut ? "" : XML_ErrorString(code));
}

bool io_check_xml(const char *path, io_bytes text, sup_error *error) {
    XML_Parser parser = io_create_xml_parser();
    bool ok = io_parse_xml(parser, path, text, error);
    XML_ParserFree(parser);
    return ok;
}
