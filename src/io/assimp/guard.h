// Runs a reader in a child process. On damaged files assimp may crash, loop for ever or take all
// the memory, and none of that can be caught within a process.
#ifndef IO_ASSIMP_GUARD_H
#define IO_ASSIMP_GUARD_H

#include "io/model/model.h"

typedef bool io_reader(const char *path, io_model *model, const io_log *log, sup_error *error);

typedef struct io_allowance {
    double seconds; // of processor time
    double bytes;
} io_allowance;

// Gives what `read` gives, or an error if it crashes or passes its allowance. It runs in the C
// locale, and need not free anything.
bool io_read_guarded(io_reader *read, io_allowance allowance, const char *path, io_model *model,
                     const io_log *log, sup_error *error);

#endif
