#include "particles/sprites/grain.h"

#include "core/hash.h"
#include "core/math.h"

typedef struct grain_pair {
    float x, y;
} grain_pair;

// Two numbers from 0 to 1 for each point of a lattice.
static grain_pair lattice_draw(uint32_t column, uint32_t row, uint32_t seed) {
    uint64_t bits = hash_word(hash_word((uint64_t)row << 32 | column, 0x51ED270B), seed);
    return (grain_pair){(float)(bits >> 48) / 65536, (float)(bits >> 32 & 0xFFFF) / 65536};
}

// Perlin's gradient noise. `rows` is a power of two.
static float gradient_grain(float x, float y, uint32_t rows, uint32_t seed) {
    float left = floorf(x), bottom = floorf(y), sum = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t column = (int32_t)left + corner % 2, row = (int32_t)bottom + corner / 2;
        grain_pair slope = lattice_draw((uint32_t)column, (uint32_t)row & (rows - 1), seed);
        float dx = x - (float)column, dy = y - (float)row;
        float weight = (1 - dx * dx * (3 - 2 * fabsf(dx))) * (1 - dy * dy * (3 - 2 * fabsf(dy)));
        sum += weight * ((2 * slope.x - 1) * dx + (2 * slope.y - 1) * dy);
    }
    return sum;
}

float sup_grain(float x, float y, uint32_t octaves, uint32_t seed) {
    float sum = 0;
    for (uint32_t i = 0; i < octaves; i++) {
        // Each is shifted, or all would be 0 at the same points.
        float scale = (float)(1U << i), shift = 0.37F * (float)(i + 1);
        sum += gradient_grain(x * scale + shift, y * scale + shift, SUP_GRAIN_PERIOD << i,
                              seed * 8 + i) /
               scale;
    }
    return sum;
}

sup_grain_cell sup_grain_cells(float x, float y, uint32_t seed) {
    sup_grain_cell cell = {8, 8};
    int32_t left = (int32_t)floorf(x) - 1, bottom = (int32_t)floorf(y) - 1;
    for (int32_t row = bottom; row < bottom + 3; row++)
        for (int32_t column = left; column < left + 3; column++) {
            grain_pair point = lattice_draw((uint32_t)column, (uint32_t)row, seed);
            float dx = (float)column + 0.1F + 0.8F * point.x - x;
            float dy = (float)row + 0.1F + 0.8F * point.y - y;
            float squared = dx * dx + dy * dy;
            cell.second = min_f(cell.second, max_f(cell.nearest, squared));
            cell.nearest = min_f(cell.nearest, squared);
        }
    return cell;
}
