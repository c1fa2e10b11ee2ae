// Hashes by which a touch knows that its shapes are as they were.
#ifndef SUP_SOFT_PIECES_STAMPS_H
#define SUP_SOFT_PIECES_STAMPS_H

#include "core/hash.h"
#include "core/math.h"

static inline uint64_t stamp_number(uint64_t stamp, double number) {
    uint64_t word;
    memcpy(&word, &number, sizeof word);
    return hash_word(stamp, word);
}

static inline uint64_t stamp_three(uint64_t stamp, double x, double y, double z) {
    return stamp_number(stamp_number(stamp_number(stamp, x), y), z);
}

static inline uint64_t stamp_matrix(uint64_t stamp, const sup_matrix *m) {
    stamp = stamp_three(stamp, m->x.x, m->x.y, m->x.z);
    stamp = stamp_three(stamp, m->y.x, m->y.y, m->y.z);
    stamp = stamp_three(stamp, m->z.x, m->z.y, m->z.z);
    return stamp_three(stamp, m->origin.x, m->origin.y, m->origin.z);
}

#endif
