// A stable radix sort. Unlike qsort, it takes linear time and orders ties alike everywhere.
#ifndef SUP_CORE_SORT_H
#define SUP_CORE_SORT_H

#include <stdint.h>

typedef struct sup_keyed {
    uint64_t key;
    uint32_t item;
} sup_keyed;

// `spare` has room for `count` too.
void sup_sort(sup_keyed *entries, sup_keyed *spare, uint32_t count);

#endif
