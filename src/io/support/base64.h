#ifndef IO_SUPPORT_BASE64_H
#define IO_SUPPORT_BASE64_H

#include "io/support/memory.h"

// Decodes in place. Padding and white space are optional, and the URL-safe digits will do. If it
// fails, `size` is the index of the character that is not base64.
bool io_base64_decode(uint8_t *data, size_t *size);

char *io_base64_encode(io_arena *arena, const uint8_t *data, size_t size);

#endif
