// A file that replaces its target only once it is whole.
#ifndef IO_SUPPORT_OUTPUT_FILE_H
#define IO_SUPPORT_OUTPUT_FILE_H

#include "io/support/report.h"
#include <stdio.h>

typedef struct io_output_file {
    FILE *stream; // writers need not check each write: closing reports any failure
    char *path;
    char *target_path; // where `path` leads, past any symbolic links; null for a device or a pipe
    char *temporary_path;   // null while the file has no name, and once committed
    char *old_path;         // of the file that it replaces, while that may have to come back
    uint64_t device, inode; // of the regular file that it replaces or adds to; else 0
} io_output_file;

// Opens a temporary file beside `path`, with the permissions of any file that it will replace.
// A device or a pipe is written directly, and "-" is standard output.
bool io_output_open(io_output_file *file, const char *path, sup_error *error);

// Flushes and closes the temporary file.
bool io_output_close(io_output_file *file, sup_error *error);

// Renames a closed file over its target.
bool io_output_commit(io_output_file *file, sup_error *error);

// Closes those that are open, and replaces every target or none. Zeroed items are allowed.
bool io_output_commit_all(io_output_file *files, size_t count, sup_error *error);

// Removes the temporary file if it is still there, and frees the rest. Always call it last; a
// zeroed struct is allowed.
void io_output_release(io_output_file *file);

// Has temporary files removed however the process ends, and keeps messages out of them where a
// standard stream is closed. For a program to call once, at its start.
void io_output_clean_up_on_exit(void);

#endif
