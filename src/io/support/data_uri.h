// The bytes that a URI spells out.
#ifndef IO_SUPPORT_DATA_URI_H
#define IO_SUPPORT_DATA_URI_H

#include "io/support/file.h"

// A % that starts no escape stands for itself.
char *io_percent_decode(io_arena *arena, const char *text, size_t *size);

// The bytes are in `arena`. The error gives the cause alone.
bool io_read_data_uri(io_arena *arena, const char *uri, io_bytes *bytes, sup_error *error);

#endif
