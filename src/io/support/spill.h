// Room for data that grows with a bake's duration. Past the first few megabytes it lies in a mapped
// temporary file that has no name, so it is read and written as plain arrays, and is gone however
// the process ends. Loops over it say how much they use, which keeps only a little in memory.
#ifndef IO_SUPPORT_SPILL_H
#define IO_SUPPORT_SPILL_H

#include "io/support/memory.h"
#include <stdio.h>

#define IO_SPILL_WINDOW ((size_t)4 << 20) // bytes that stay in memory

typedef struct io_spill io_spill;

// The file goes in the first of these that takes it: $TMPDIR, the folder of the file `beside`,
// which may be null, /var/tmp and /tmp. If none does, the result is null.
io_spill *io_spill_create(const char *beside);

// Each function below also takes null, which stands for memory alone.
void io_spill_destroy(io_spill *spill);

// Where the data goes, for messages.
const char *io_spill_place(const io_spill *spill);

// How many bytes are free there.
double io_spill_room(const io_spill *spill);

// Zeroed, and lasts while both `spill` and `arena` do. As with memory, callers check sizes first,
// and running out ends the process with a message and status 1. For one thread at a time.
void *io_spill_allocate(io_spill *spill, io_arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));
#define IO_SPILL_NEW(spill, arena, type, count)                                                    \
    ((type *)io_spill_allocate(spill, arena, count, sizeof(type)))

void *io_spill_copy(io_spill *spill, io_arena *arena, const void *data, size_t count, size_t size);

// Says that about this many bytes are being read or written. Pointers stay valid. For any thread.
void io_spill_use(io_spill *spill, size_t bytes);

// As fwrite(), for data of any size that may lie in `spill`.
void io_spill_write(io_spill *spill, const void *data, size_t size, FILE *stream);

#endif
