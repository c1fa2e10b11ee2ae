#include "particles/swarm.h"

#include "core/hash.h"

uint32_t sup_swarm_remove(const sup_swarm *swarm, uint32_t count, uint32_t base,
                          const sup_picks *picks) {
    size_t stride = swarm->stride, end = swarm->width * stride;
    sup_word *words = swarm->words;
    for (uint32_t word = SUP_BLOCK / 64; word-- > 0;) {
        for (uint64_t bits = picks->bits[word]; bits;) {
            uint32_t bit = highest_bit(bits);
            bits ^= (uint64_t)1 << bit;
            sup_word *hole = words + base + 64 * word + bit;
            const sup_word *last = words + --count;
            for (size_t at = 0; at < end; at += stride)
                hole[at] = last[at];
        }
    }
    return count;
}

sup_swarm sup_swarm_copy_block(sup_block_of block, sup_block_room *room) {
    sup_swarm copy = *block.swarm;
    copy.words = room->words;
    copy.stride = SUP_BLOCK;
    size_t size = round_up(block.end - block.base, SUP_LANES) * sizeof(sup_word);
    for (size_t column = 0; size > 0 && column < copy.width; column++)
        memcpy(copy.words + column * SUP_BLOCK,
               block.swarm->words + column * block.swarm->stride + block.base, size);
    return copy;
}

void sup_swarm_clear_row(const sup_swarm *swarm, uint32_t first) {
    for (size_t column = 0; column < swarm->width; column++)
        memset(swarm->words + column * swarm->stride + first, 0, SUP_LANES * sizeof(sup_word));
}

static const sup_column vector_columns[] = {SUP_PLACE, SUP_HIT, SUP_HOME, SUP_VELOCITY};

void sup_swarm_shift(const sup_swarm *swarm, uint32_t count, sup_vec3 by, bool moves_homes) {
    for (const sup_column *column = vector_columns;
         *column != (moves_homes ? SUP_VELOCITY : SUP_HOME); column++)
        for (uint32_t i = 0; i < (swarm_has(swarm, *column) ? count : 0); i++)
            swarm_put_vec3(swarm, *column, i, v3_add(swarm_vec3(swarm, *column, i), by));
}

void sup_swarm_turn(const sup_swarm *swarm, uint32_t count, const sup_matrix *turn) {
    const sup_swarm each = *swarm; // copies that the stores cannot change, so the loop vectorises
    const sup_matrix by = *turn;
    for (size_t c = 0; c < sizeof vector_columns / sizeof *vector_columns; c++) {
        sup_column column = vector_columns[c];
        for (uint32_t i = 0; i < (swarm_has(&each, column) ? count : 0); i++)
            swarm_put_vec3(&each, column, i, matrix_direction(&by, swarm_vec3(&each, column, i)));
    }
}

uint64_t sup_swarm_hash(const sup_swarm *swarm, uint32_t count, uint64_t hash) {
    uint32_t whole = count / 8 * 8;
    for (size_t column = 0; count > 0 && column < swarm->width; column++) {
        const sup_word *words = swarm->words + column * swarm->stride;
        hash = hash_block(hash, words, whole * sizeof *words);
        for (uint32_t i = whole; i < count; i++)
            hash = hash_word(hash, words[i].u);
    }
    return hash;
}
