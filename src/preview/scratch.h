// Working memory that is kept from one picture to the next.
#ifndef PREVIEW_SCRATCH_H
#define PREVIEW_SCRATCH_H

#include <stddef.h>

// Zeroed, it is empty.
typedef struct pv_scratch {
    struct pv_block *blocks;
    size_t count;
    size_t taken; // set it to 0 to use the blocks again
} pv_scratch;

// Uninitialised. Null if out of memory.
void *pv_scratch_take(pv_scratch *scratch, size_t count, size_t size);
#define PV_TAKE(scratch, type, count) ((type *)pv_scratch_take(scratch, count, sizeof(type)))

void pv_scratch_free(pv_scratch *scratch);

#endif
