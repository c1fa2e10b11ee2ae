#include "core/weld.h"

#include "core/grid.h"

// Of the largest coordinate or side: a seam made with sines misses by a few float roundings.
#define TOLERANCE_OF_SIZE 2e-6F
#define TOLERANCE_OF_COORDINATE 2.5e-7F

// The grid holds the vertices kept so far.
static uint32_t find_or_add(sup_grid *grid, const sup_vec3 *at, double tolerance, uint32_t vertex) {
    sup_cell low = grid_cell(grid, at[vertex], -tolerance), cell = low;
    sup_cell high = grid_cell(grid, at[vertex], tolerance);
    do {
        for (uint32_t link = *grid_bucket(grid, cell); link; link = grid->next[link - 1])
            if (v3_largest(v3_sub(at[link - 1], at[vertex])) <= tolerance)
                return link - 1;
    } while (grid_next_cell(&cell, low, high));
    grid_add(grid, vertex, at[vertex]);
    return vertex;
}

static double tolerance_of(const sup_vec3 *points, const uint32_t *used, uint32_t count) {
    sup_vec3 low = points[used ? used[0] : 0], high = low;
    for (uint32_t i = 0; i < count; i++) {
        low = v3_min(low, points[used ? used[i] : i]);
        high = v3_max(high, points[used ? used[i] : i]);
    }
    float of_size = TOLERANCE_OF_SIZE * v3_largest(v3_sub(high, low));
    float of_place = TOLERANCE_OF_COORDINATE * max_f(v3_largest(low), v3_largest(high));
    return max_f(1e-9F, max_f(of_size, of_place));
}

uint32_t *sup_weld(const sup_vec3 *points, uint32_t count, const uint32_t *used,
                   uint32_t used_count, sup_pool *pool) {
    double tolerance = tolerance_of(points, used, used ? used_count : count);
    sup_pool scratch = sup_pool_make(&pool->allocator);
    sup_grid grid;
    uint32_t *welded = SUP_TAKE(pool, uint32_t, count);
    if (welded && !grid_make(&grid, 4 * tolerance, count, &scratch)) // so that a cell holds few
        welded = NULL;
    for (uint32_t v = 0; welded && v < count; v++)
        welded[v] = find_or_add(&grid, points, tolerance, v);
    sup_pool_free(&scratch);
    return welded;
}

void sup_weld_values(const uint32_t *welded, uint32_t count, float *values) {
    for (uint32_t v = 0; v < count; v++)
        values[welded[v]] = max_f(values[welded[v]], values[v]);
    for (uint32_t v = 0; v < count; v++)
        values[v] = values[welded[v]];
}
