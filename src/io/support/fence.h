// Keeps all that the io library reads and writes within some files and folders, links resolved.
// There is no fence until a place is added, and it then stands until the process ends.
#ifndef IO_SUPPORT_FENCE_H
#define IO_SUPPORT_FENCE_H

#include "io/support/report.h"

// A file, or a folder with all below it. It must exist. Call it before any thread starts.
bool io_fence_add(const char *path, bool is_writable, sup_error *error);

// The answer for a path outside is the same whether or not there is a file.
bool io_fence_lets_read(const char *path, sup_error *error);
bool io_fence_lets_write(const char *path, sup_error *error);

// From now on no file is replaced, and `*has_refused` is set when one would have been.
void io_fence_keep_files(bool *has_refused);

#endif
