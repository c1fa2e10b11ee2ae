// Finds the input vertices that coincide.
#include "cook/draft.h"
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

static double tolerance_of(const sup_draft *draft) {
    bool is_lines = draft->asset->is_lines;
    const uint32_t *used = is_lines ? draft->mesh->indices : draft->input_triangles;
    uint32_t count = is_lines ? 2 * draft->mesh->face_count : 3 * draft->input_triangle_count;
    sup_vec3 low = draft->positions[used[0]], high = low;
    for (uint32_t i = 0; i < count; i++) {
        low = v3_min(low, draft->positions[used[i]]);
        high = v3_max(high, draft->positions[used[i]]);
    }
    float of_size = TOLERANCE_OF_SIZE * v3_largest(v3_sub(high, low));
    float of_place = TOLERANCE_OF_COORDINATE * max_f(v3_largest(low), v3_largest(high));
    return max_f(1e-9F, max_f(of_size, of_place));
}

bool sup_cook_weld(sup_draft *draft) {
    uint32_t count = draft->mesh->vertex_count;
    double tolerance = tolerance_of(draft);
    sup_grid grid;
    draft->welded = SUP_TAKE(&draft->scratch, uint32_t, count);
    if (!grid_make(&grid, 4 * tolerance, count, &draft->scratch)) // so that a cell holds few
        return false;
    for (uint32_t v = 0; v < count; v++)
        draft->welded[v] = find_or_add(&grid, draft->positions, tolerance, v);
    return true;
}
