// Splits the text of an OBJ or MTL file into statements and words, in place.
#ifndef IO_OBJ_SCANNER_H
#define IO_OBJ_SCANNER_H

#include "io/support/file.h"
#include <locale.h>

// Words point into the text, and last until the scanner is closed.
typedef struct obj_scanner {
    const char *path;
    io_bytes text;
    locale_t plain_numbers;
    char *at;    // what is left of this statement
    char *next;  // null if no line end follows this statement
    size_t line; // where this statement starts
    size_t lines_read;
    sup_error *error;
} obj_scanner;

// Close it whether or not this succeeds.
bool obj_scanner_open(obj_scanner *scanner, const char *path, sup_error *error);
void obj_scanner_close(obj_scanner *scanner);

// Moves to the next statement or comment and returns its first word; null at the end.
const char *obj_next_statement(obj_scanner *scanner);

// Null at the end of the statement, or at a comment.
const char *obj_next_word(obj_scanner *scanner);

// The rest of the statement without quotes around it: a name, which may hold spaces and '#'.
const char *obj_rest(obj_scanner *scanner);

// Takes the next word if it is a finite number.
bool obj_accept_number(obj_scanner *scanner, float *value);

// Reads the rest of the statement as `least` to `most` numbers, and returns how many, or 0 on an
// error. Unless `must_be_finite`, NaN and infinity are numbers too, however they are spelt.
int obj_read_numbers(obj_scanner *scanner, float *values, int least, int most, bool must_be_finite);

// Fills the scanner's error, with its file and line, and returns false.
bool obj_fail(const obj_scanner *scanner, sup_status status, const char *format, ...) IO_PRINTF(3);

#endif
