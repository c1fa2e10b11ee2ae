#include "core/sort.h"

#include <string.h>

void sup_sort(sup_keyed *entries, sup_keyed *spare, uint32_t count) {
    uint64_t differing = 0;
    for (uint32_t i = 1; i < count; i++)
        differing |= entries[i].key ^ entries[0].key;
    sup_keyed *from = entries, *to = spare;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 255) == 0)
            continue;
        uint32_t next[257] = {0};
        for (uint32_t i = 0; i < count; i++)
            next[(from[i].key >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            next[digit] += next[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            to[next[from[i].key >> shift & 255]++] = from[i];
        sup_keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != entries)
        memcpy(entries, from, count * sizeof *entries);
}
