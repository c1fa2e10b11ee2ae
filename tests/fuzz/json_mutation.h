// Changes JSON by whole values. Changing its bytes would seldom get past the parser.
#ifndef TESTS_FUZZ_JSON_MUTATION_H
#define TESTS_FUZZ_JSON_MUTATION_H

#include "io/support/file.h"

// Takes names for keys and strings from a libFuzzer dictionary.
void learn_words(const char *path);

// Changes JSON, alone or in a GLB, in place. It may take values from `other`, which may be empty.
// Returns the new size, or 0 if it is not JSON or would not fit in `room` bytes.
size_t mutate_json(io_bytes input, size_t room, io_bytes other, uint64_t seed);

#endif
