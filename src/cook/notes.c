// A list is a series of steps from one number to the next, starting at 0. Each is an LEB128 number:
// bit 0 says that another follows with how often the step repeats, bit 1 that it goes down, and the
// rest how far, less one if down.
#include "cook/notes.h"

#include <string.h>

enum { LONGEST = 5 }; // bytes of one LEB128 number

static bool make_room(sup_notes *notes, uint32_t count) {
    uint64_t needed = notes->size + (uint64_t)LONGEST * count;
    if (needed <= notes->room)
        return true;
    uint8_t *larger = sup_pool_take_scratch(&notes->pool, (size_t)(needed / 2 + 1), 4);
    if (larger && notes->size)
        memcpy(larger, notes->written, notes->size);
    notes->written = larger;
    notes->room = larger ? (size_t)(2 * needed) : 0;
    return larger != NULL;
}

static void put(sup_notes *notes, uint64_t number) {
    for (; number > 127; number >>= 7)
        notes->written[notes->size++] = (uint8_t)(number | 128);
    notes->written[notes->size++] = (uint8_t)number;
}

static uint32_t value_at(const char *first, size_t stride, uint32_t index) {
    uint32_t value;
    memcpy(&value, first + index * stride, sizeof value);
    return value;
}

static void write_list(sup_notes *notes, const char *first, size_t stride, uint32_t count) {
    for (uint32_t i = 0, value = 0; i < count;) {
        uint32_t step = value_at(first, stride, i) - value, times = 0;
        for (; i < count && value_at(first, stride, i) == value + step; i++, times++)
            value += step;
        uint64_t folded = step << 1 ^ (0 - (step >> 31));
        put(notes, folded << 1 | (times > 1));
        if (times > 1)
            put(notes, times - 1);
    }
}

static inline bool get(const uint8_t **at, const uint8_t *end, uint64_t *number) {
    *number = 0;
    for (int shift = 0; *at < end && shift < 7 * LONGEST; shift += 7) {
        uint8_t byte = *(*at)++;
        *number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            return true;
    }
    return false;
}

static bool read_list(sup_notes *notes, char *first, size_t stride, uint32_t count,
                      uint32_t limit) {
    const uint8_t *at = notes->read, *end = notes->end;
    for (uint32_t i = 0, value = 0; i < count;) {
        uint64_t code, repeats = 0;
        if (!get(&at, end, &code) || (code & 1 && !get(&at, end, &repeats)) || repeats >= count - i)
            return false;
        uint32_t step = (uint32_t)(code >> 2) ^ (0 - (uint32_t)(code >> 1 & 1));
        do {
            value += step;
            if (value >= limit)
                return false;
            memcpy(first + i++ * stride, &value, sizeof value);
        } while (repeats-- > 0);
    }
    notes->read = at;
    return true;
}

bool sup_note_strided(sup_notes *notes, void *first, size_t stride, uint32_t count,
                      uint32_t limit) {
    if (!notes)
        return true;
    if (is_recalling(notes))
        return read_list(notes, first, stride, count, limit) || refuse(notes);
    if (!make_room(notes, count))
        return false;
    write_list(notes, first, stride, count);
    return true;
}
