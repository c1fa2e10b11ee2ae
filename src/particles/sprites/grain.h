// Noise in a plane, for sprites. Features are about 1 apart, and each seed has its own.
#ifndef SUP_PARTICLES_SPRITES_GRAIN_H
#define SUP_PARTICLES_SPRITES_GRAIN_H

#include <stdint.h>

#define SUP_GRAIN_PERIOD 4 // after which sup_grain() repeats along y

// Smooth, and within about -0.7 to 0.7. Each octave is half the size and strength of the last.
float sup_grain(float x, float y, uint32_t octaves, uint32_t seed);

// The squared distances to the nearest two of a scatter of points.
typedef struct sup_grain_cell {
    float nearest, second;
} sup_grain_cell;

sup_grain_cell sup_grain_cells(float x, float y, uint32_t seed);

#endif
