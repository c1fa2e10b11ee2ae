// Particles in memory: a column for each of their numbers.
#ifndef SUP_PARTICLES_SWARM_H
#define SUP_PARTICLES_SWARM_H

#include "core/lanes.h"
#include "core/math.h"

// Work goes by blocks of this many, which stay in the nearest cache from one stage to the next.
enum { SUP_BLOCK = 256 };

// All else about a particle is drawn from its seed whenever it is needed.
typedef enum sup_column {
    SUP_PLACE,                    // three each: from the emitter's origin, on the world's axes
    SUP_VELOCITY = SUP_PLACE + 3, //
    SUP_AGE = SUP_VELOCITY + 3,   // goes on past its life; below 0 until a newborn's first move
    SUP_LIFE,
    SUP_SEED,
    SUP_BIRTH,
    // An emitter has only those that it needs of the rest.
    SUP_MARKS,
    SUP_SEEN,    // its age when its events were last tested
    SUP_ENTERED, // its age on entering its state
    SUP_LIVED,   // and the fraction of its life that this was
    SUP_TURNED,  // degrees that add to its rotation
    SUP_HEADING, // turns: where on its orbit it would be at age 0
    SUP_WEIGHT,  // of the map on its size
    SUP_STRAND,
    SUP_HIT_AGE,             // of its first touch since it was seen
    SUP_HIT,                 // three each: where that was,
    SUP_HOME = SUP_HIT + 3,  // the centre of its own that it circles,
    SUP_TINT = SUP_HOME + 3, // and the weight of each channel of its colour
    SUP_COLUMN_COUNT = SUP_TINT + 3
} sup_column;

// A particle's marks: its state, whether it has touched, and whether each event's test held.
enum { SUP_STATE_MARKS = 15, SUP_TOUCH_MARK = 16, SUP_FIRST_EVENT_MARK = 8 };

typedef union sup_word {
    float f;
    uint32_t u;
} sup_word;

typedef struct sup_swarm {
    sup_word *words;
    uint32_t stride;                   // of a column; a multiple of SUP_LANES
    uint8_t width;                     // columns in use
    uint8_t indices[SUP_COLUMN_COUNT]; // of each of the optional ones, or 0
} sup_swarm;

// Room for a block with any columns.
typedef struct sup_block_room {
    _Alignas(64) sup_word words[SUP_COLUMN_COUNT * SUP_BLOCK];
} sup_block_room;

// A bit for each particle of a block.
typedef struct sup_picks {
    uint64_t bits[SUP_BLOCK / 64];
} sup_picks;

static inline bool is_picked(const sup_picks *picks, uint32_t i) {
    return picks->bits[i / 64] >> i % 64 & 1;
}

static inline void pick(sup_picks *picks, uint32_t i) {
    picks->bits[i / 64] |= (uint64_t)1 << i % 64;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define EACH_PICK(i, picks)                                                                        \
    for (uint32_t i = next_pick(picks, 0); i < SUP_BLOCK; i = next_pick(picks, i + 1))
// NOLINTEND(bugprone-macro-parentheses)

// The first from `i` on, or SUP_BLOCK.
static inline uint32_t next_pick(const sup_picks *picks, uint32_t i) {
    for (; i < SUP_BLOCK; i = i / 64 * 64 + 64)
        if (picks->bits[i / 64] >> i % 64)
            return i + lowest_bit(picks->bits[i / 64] >> i % 64);
    return SUP_BLOCK;
}

static inline bool swarm_has(const sup_swarm *swarm, sup_column column) {
    return column < SUP_MARKS || swarm->indices[column];
}

static inline sup_word *swarm_column(const sup_swarm *swarm, sup_column column) {
    return swarm->words +
           (size_t)swarm->stride * (column < SUP_MARKS ? column : swarm->indices[column]);
}

#define SUP_FLOAT(swarm, column, i) (swarm_column(swarm, column)[i].f)
#define SUP_UINT(swarm, column, i) (swarm_column(swarm, column)[i].u)

static inline sup_vec3 swarm_vec3(const sup_swarm *swarm, sup_column column, uint32_t i) {
    const sup_word *x = swarm_column(swarm, column) + i;
    return v3(x->f, x[swarm->stride].f, x[(size_t)2 * swarm->stride].f);
}

static inline void swarm_put_vec3(const sup_swarm *swarm, sup_column column, uint32_t i,
                                  sup_vec3 a) {
    sup_word *x = swarm_column(swarm, column) + i;
    x->f = a.x;
    x[swarm->stride].f = a.y;
    x[(size_t)2 * swarm->stride].f = a.z;
}

static inline uint32_t swarm_state(const sup_swarm *swarm, uint32_t i) {
    return swarm_has(swarm, SUP_MARKS) ? SUP_UINT(swarm, SUP_MARKS, i) & SUP_STATE_MARKS : 0;
}

// The block whose turn comes next, for kernels to prefetch; or null.
typedef struct sup_ahead {
    const sup_word *words;
    size_t stride;
} sup_ahead;

// Particles [first, end) of a swarm, within the block that starts at `base`.
typedef struct sup_block_of {
    const sup_swarm *swarm;
    uint32_t base, first, end;
    sup_ahead ahead;
} sup_block_of;

// The last block of [first, end), which is not empty.
static inline sup_block_of last_block(const sup_swarm *swarm, uint32_t first, uint32_t end) {
    uint32_t base = (end - 1) / SUP_BLOCK * SUP_BLOCK;
    return (sup_block_of){swarm, base, max_u(first, base), end, {NULL, 0}};
}

// The block that particle `i` is in.
static inline sup_ahead swarm_ahead(const sup_swarm *swarm, uint32_t i) {
    return (sup_ahead){swarm->words + (size_t)i / SUP_BLOCK * SUP_BLOCK, swarm->stride};
}

// Fills each of their places with the last particle, highest first, and returns how many are left.
uint32_t sup_swarm_remove(const sup_swarm *swarm, uint32_t count, uint32_t base,
                          const sup_picks *picks);

// A copy of a block, which starts at 0 in `room`.
sup_swarm sup_swarm_copy_block(sup_block_of block, sup_block_room *room);

// Zeroes the row of SUP_LANES that starts at `first`, so that kernels find numbers in idle lanes.
void sup_swarm_clear_row(const sup_swarm *swarm, uint32_t first);

// Adds to every place that they hold. A home may be a place, or else an offset from the emitter.
void sup_swarm_shift(const sup_swarm *swarm, uint32_t count, sup_vec3 by, bool moves_homes);

// Maps their places and velocities by the matrix's axes.
void sup_swarm_turn(const sup_swarm *swarm, uint32_t count, const sup_matrix *turn);

uint64_t sup_swarm_hash(const sup_swarm *swarm, uint32_t count, uint64_t hash);

#endif
