// Greedy graph colouring: things of one colour share no vertex, so lanes can do them at once.
#ifndef SUP_CORE_COLORS_H
#define SUP_CORE_COLORS_H

#include "core/lanes.h"
#include "core/sort.h"

// What finds all colours taken, as round the pole of a fan, gets this one and a group to itself.
enum { SUP_NO_COLOR = 64 };

// `taken` holds a bit for each colour at each vertex.
static inline uint64_t colors_at(const uint64_t *taken, const uint32_t *vertices, uint32_t count) {
    uint64_t used = 0;
    for (uint32_t i = 0; i < count; i++)
        used |= taken[vertices[i]];
    return used;
}

static inline void mark_color(uint64_t *taken, const uint32_t *vertices, uint32_t count,
                              uint32_t color) {
    for (uint32_t i = 0; i < count; i++)
        taken[vertices[i]] |= (uint64_t)1 << color;
}

static inline uint32_t take_color(uint64_t *taken, const uint32_t *vertices, uint32_t count) {
    uint64_t used = colors_at(taken, vertices, count);
    uint32_t color = ~used ? lowest_bit(~used) : SUP_NO_COLOR;
    if (color < SUP_NO_COLOR)
        mark_color(taken, vertices, count, color);
    return color;
}

// How many entries from `first` on fill one group of lanes. Their keys are sorted colours.
static inline uint32_t group_size(const sup_keyed *entries, uint32_t first, uint32_t count) {
    uint32_t size = 1;
    while (size < SUP_LANES && first + size < count && entries[first].key != SUP_NO_COLOR &&
           entries[first + size].key == entries[first].key)
        size++;
    return size;
}

#endif
