// Numbers written as "1,5", where a comma could also stand between two numbers.
#ifndef IO_SUPPORT_DECIMAL_COMMA_H
#define IO_SUPPORT_DECIMAL_COMMA_H

#include "io/support/memory.h"

// The length of a number such as "-1,5" at `text`. 0 if there is none, or if a point or more
// numbers are joined to it, as in "1,5.2" and "1,2,3".
size_t io_decimal_comma_length(const char *text);

// Such as: "1,5" has a decimal comma; write 1.5. Null unless `text` starts with such a number.
const char *io_decimal_comma_fault(io_arena *arena, const char *text);

// The same for the number that a JSON parser was reading when it stopped after `size` bytes.
const char *io_decimal_comma_before(io_arena *arena, const char *text, size_t size);

#endif
