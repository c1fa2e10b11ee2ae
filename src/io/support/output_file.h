// A file that replaces its target only once it is whole.
#ifndef IO_SUPPORT_OUTPUT_FILE_H
#define IO_SUPPORT_OUTPUT_FILE_H

#include "io/support/report.h"
#include <stdio.h>

typedef struct io_output_file {
    FILE *stream; // writers need not check each write: closing reports any failure
    char *path;
    char *target_path;    // where `path` leads, past any symbolic links
    char *temporary_path; // null once committed, and for a device or a pipe
} io_output_file;

// Opens a temporary file beside `path`, with the permissions of any file that it will replace.
// A device or a pipe is written directly, and "-" is standard output.
bool io_output_open(io_output_file *file, const char *path, sup_error *error);

// Flushes and closes the temporary file. Close every output of a job before committing any.
bool io_output_close(io_output_file *file, sup_error *error);

// Renames a closed file over its target.
bool io_output_commit(io_output_file *file, sup_error *error);

// Removes the temporary file if it is still there, and frees the rest. Always call it last; a
// zeroed struct is allowed.
void io_output_release(io_output_file *file);

// Removes the temporary file of every output not yet released. Safe in a signal handler.
void io_output_remove_temporaries(void);

// Has that done at exit(), and before a signal such as Ctrl-C's ends the process. A file-size
// limit then fails the write, as a full disk does. For a program to call once, at its start.
void io_output_clean_up_on_exit(void);

#endif
