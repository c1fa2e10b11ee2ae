// Strands, between their tracing and their bundling.
#ifndef SUP_COOK_STRANDS_H
#define SUP_COOK_STRANDS_H

#include "cook/draft.h"

enum { SUP_MAX_STRAND_VERTICES = 1024 }; // bounds the solver's scratch memory

typedef struct sup_strands {
    uint32_t count;
    uint32_t *first;    // for each strand, its place in the next two
    uint32_t *vertices; // of each strand in turn
    uint32_t *edges;    // the edge after each of those
} sup_strands;

static inline uint32_t strand_length(const sup_strands *all, uint32_t strand) {
    return all->first[strand + 1] - all->first[strand];
}

bool sup_cook_bundles(sup_draft *draft, const sup_strands *all);

#endif
