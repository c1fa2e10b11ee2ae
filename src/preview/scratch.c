#include "preview/scratch.h"

#include <stdint.h>
#include <stdlib.h>

struct pv_block {
    void *memory;
    size_t size;
};

void *pv_scratch_take(pv_scratch *scratch, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size)
        return NULL;
    if (scratch->taken == scratch->count) {
        struct pv_block *blocks = realloc(scratch->blocks, (scratch->count + 1) * sizeof *blocks);
        if (!blocks)
            return NULL;
        blocks[scratch->count++] = (struct pv_block){0};
        scratch->blocks = blocks;
    }
    struct pv_block *block = &scratch->blocks[scratch->taken++];
    size_t needed = count ? count * size : 1;
    if (block->size < needed) {
        free(block->memory);
        block->memory = malloc(needed);
        block->size = block->memory ? needed : 0;
    }
    return block->memory;
}

void pv_scratch_free(pv_scratch *scratch) {
    for (size_t i = 0; i < scratch->count; i++)
        free(scratch->blocks[i].memory);
    free(scratch->blocks);
    *scratch = (pv_scratch){0};
}
