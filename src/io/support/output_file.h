// A file that replaces its target only once it is whole.
#ifndef IO_SUPPORT_OUTPUT_FILE_H
#define IO_SUPPORT_OUTPUT_FILE_H

#include "io/support/report.h"
#include <stdio.h>

typedef struct io_output_file {
    FILE *stream; // writers need not check each write: closing reports any failure
    char *path;
    char *temporary_path;
} io_output_file;

// Opens a temporary file beside `path`.
bool io_output_open(io_output_file *file, const char *path, sup_error *error);

// Flushes and closes the temporary file. Close every output of a job before committing any.
bool io_output_close(io_output_file *file, sup_error *error);

// Renames a closed file over its target.
bool io_output_commit(io_output_file *file, sup_error *error);

// Removes the temporary file if it is still there, and frees the rest. Always call it last; a
// zeroed struct is allowed.
void io_output_release(io_output_file *file);

#endif
