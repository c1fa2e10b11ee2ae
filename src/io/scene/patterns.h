// Names with wildcards: * stands for any run of characters, and ? for one.
#ifndef IO_SCENE_PATTERNS_H
#define IO_SCENE_PATTERNS_H

#include <stdbool.h>

bool io_is_pattern(const char *text);
bool io_matches_pattern(const char *name, const char *pattern);

// As strcmp(), but runs of digits count as numbers, so that "Hair_2" comes before "Hair_10".
int io_compare_naturally(const char *a, const char *b);

#endif
