// Usage: fuzzer --target=NAME [--seconds=N] [libFuzzer's flags] CORPUS
// The seconds are the processor's, so a busy machine fuzzes as much as an idle one.
#include "fuzz/json_mutation.h"
#include "fuzz/targets.h"
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed);

static fuzz_function *target;
static double seconds;

static const char *flag(char **arguments, const char *start, const char *otherwise) {
    for (; *arguments; arguments++)
        if (strncmp(*arguments, start, strlen(start)) == 0)
            return *arguments + strlen(start);
    return otherwise;
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    learn_words(flag(*arguments, "-dict=", ""));
    seconds = strtod(flag(*arguments, "--seconds=", "inf"), NULL);
    target = start_target(flag(*arguments, "--target=", ""));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    target(data, size);
    if ((double)clock() > seconds * CLOCKS_PER_SEC)
        (void)raise(SIGUSR1); // libFuzzer prints its figures, and ends
    return 0;
}

// A .sup is made of words, and holds offsets that any insertion would break.
static size_t mutate_word(uint8_t *data, size_t size, unsigned seed) {
    static const uint32_t edges[] = {0,          1,          2,          UINT32_MAX, 0x80000000,
                                     0x7F7FFFFF, 0x7FC00000, 0x7F800000, 0x00800000, 0x5F000000};
    uint8_t *at = data + (size_t)(seed >> 8) % (size / 4) * 4;
    uint32_t word;
    memcpy(&word, at, sizeof word);
    word = seed % 32 < 10 ? edges[seed % 32] : seed % 32 < 16 ? word + seed % 32 - 13 : word;
    memcpy(at, &word, sizeof word);
    if (seed % 32 >= 16)
        LLVMFuzzerMutate(at, sizeof word, sizeof word);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    if (target == fuzz_cooked && size >= 4 && seed % 13)
        return mutate_word(data, size, seed);
    size_t mutated = seed % 4 ? mutate_json((io_bytes){data, size}, room, (io_bytes){0}, seed) : 0;
    return mutated ? mutated : LLVMFuzzerMutate(data, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed) {
    if (size > room)
        return 0;
    memcpy(out, data, size);
    return mutate_json((io_bytes){out, size}, room, (io_bytes){(uint8_t *)other, other_size}, seed);
}
// NOLINTEND(readability-identifier-naming)
