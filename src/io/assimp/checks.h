// Finds the faults that assimp would pass over in silence, hang on, or report without a place.
#ifndef IO_ASSIMP_CHECKS_H
#define IO_ASSIMP_CHECKS_H

#include "io/support/file.h"

// That the header is whole, and that the body holds all that the header promises. May replace
// `file` with one that means the same.
bool io_check_ply(const char *path, io_bytes *file, sup_error *error);

// Drops any bytes that follow a binary file's triangles.
bool io_check_binary_stl(const char *path, io_bytes *file, sup_error *error);

// Puts its keywords in lower case.
bool io_check_text_stl(const char *path, io_bytes text, sup_error *error);

// That it is well formed.
bool io_check_xml(const char *path, io_bytes text, sup_error *error);

// An expat parser of UTF-8. Never null.
struct XML_ParserStruct *io_create_xml_parser(void);

// Feeds it all of `text`. An error that stopped it from within is left as it is.
bool io_parse_xml(struct XML_ParserStruct *parser, const char *path, io_bytes text,
                  sup_error *error);

// Why a word of `length` bytes is not a number, for a message that starts with that word.
const char *io_number_fault(const char *word, size_t length);

#endif
