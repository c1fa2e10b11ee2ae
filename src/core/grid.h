// A hash grid over points, for finding those near a place.
#ifndef SUP_CORE_GRID_H
#define SUP_CORE_GRID_H

#include "core/hash.h"
#include "core/math.h"
#include "core/memory.h"

typedef struct sup_grid {
    double spacing;
    uint32_t mask;
    uint32_t *first, *next; // a point's index plus 1, or 0
} sup_grid;

typedef struct sup_cell {
    int64_t x, y, z;
} sup_cell;

// For points numbered below `count`. False if memory runs out.
static inline bool grid_make(sup_grid *grid, double spacing, uint32_t count, sup_pool *pool) {
    *grid = (sup_grid){spacing, .mask = 1};
    while (grid->mask < 2 * count)
        grid->mask = 2 * grid->mask + 1;
    grid->first = SUP_TAKE(pool, uint32_t, grid->mask + 1);
    grid->next = SUP_TAKE(pool, uint32_t, count);
    return !pool->failed;
}

static inline int64_t grid_line(const sup_grid *grid, double coordinate) {
    return (int64_t)max_d(-1e18, min_d(floor(coordinate / grid->spacing + 0.5), 1e18));
}

// The cell of the point `shift` further along every axis.
static inline sup_cell grid_cell(const sup_grid *grid, sup_vec3 p, double shift) {
    return (sup_cell){grid_line(grid, p.x + shift), grid_line(grid, p.y + shift),
                      grid_line(grid, p.z + shift)};
}

// Other cells may share it.
static inline uint32_t *grid_bucket(const sup_grid *grid, sup_cell cell) {
    return &grid->first[hash_word(hash_word(hash_word(1, cell.x), cell.y), cell.z) >> 32 &
                        grid->mask];
}

// Steps through the block of cells from `low` to `high`, and returns false past the last.
static inline bool grid_next_cell(sup_cell *cell, sup_cell low, sup_cell high) {
    if (++cell->z <= high.z)
        return true;
    cell->z = low.z;
    if (++cell->y <= high.y)
        return true;
    cell->y = low.y;
    return ++cell->x <= high.x;
}

static inline void grid_add(sup_grid *grid, uint32_t index, sup_vec3 p) {
    uint32_t *head = grid_bucket(grid, grid_cell(grid, p, 0));
    grid->next[index] = *head;
    *head = index + 1;
}

#endif
