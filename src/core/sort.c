#include "core/sort.h"

#include <stdbool.h>
#include <string.h>

#define MOST_IN_CACHE 32768 // entries, with their spare room

// By the 8 bits from `shift` up. Leaves in `ends` where each digit's entries end.
static void spread(const sup_keyed *from, sup_keyed *to, uint32_t count, int shift,
                   uint32_t ends[257]) {
    memset(ends, 0, 257 * sizeof *ends);
    for (uint32_t i = 0; i < count; i++)
        ends[(from[i].key >> shift & 255) + 1]++;
    for (int digit = 1; digit < 256; digit++)
        ends[digit] += ends[digit - 1];
    for (uint32_t i = 0; i < count; i++)
        to[ends[from[i].key >> shift & 255]++] = from[i];
}

// The bits in which keys differ, or 0 if they are in order already.
static uint64_t bits_to_sort(const sup_keyed *entries, uint32_t count) {
    uint64_t differing = 0;
    bool falls = false;
    for (uint32_t i = 1; i < count; i++) {
        differing |= entries[i].key ^ entries[0].key;
        falls |= entries[i].key < entries[i - 1].key;
    }
    return falls ? differing : 0;
}

// From the lowest bits up. The result is in `from` or `to`, and ends up in `home`.
static void sort_by_bits(sup_keyed *from, sup_keyed *to, sup_keyed *home, uint32_t count,
                         uint64_t bits) {
    uint32_t ends[257];
    for (int shift = 0; shift < 64 && bits >> shift; shift += 8) {
        while (!(bits >> shift & 1))
            shift++;
        spread(from, to, count, shift, ends);
        sup_keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != home)
        memcpy(home, from, count * sizeof *home);
}

// A long list is first split by its highest bits, so that the other passes stay in the cache.
void sup_sort(sup_keyed *entries, sup_keyed *spare, uint32_t count) {
    uint64_t bits = bits_to_sort(entries, count);
    if (count <= MOST_IN_CACHE || bits == 0) {
        sort_by_bits(entries, spare, entries, count, bits);
        return;
    }
    int shift = 0;
    while (bits >> shift > 255)
        shift++;
    uint32_t ends[257];
    spread(entries, spare, count, shift, ends);
    for (uint32_t digit = 0, start = 0; digit < 256; start = ends[digit++]) {
        uint32_t size = ends[digit] - start;
        sort_by_bits(spare + start, entries + start, entries + start, size,
                     bits_to_sort(spare + start, size));
    }
}
