// Finds the input vertices that coincide.
#include "cook/draft.h"
#include "core/hash.h"

// Of the largest coordinate or side: a seam made with sines misses by a few float roundings.
#define TOLERANCE_OF_SIZE 2e-6F
#define TOLERANCE_OF_COORDINATE 2.5e-7F

// A hash grid of the vertices kept so far. Cells are four tolerances wide, so they hold few.
typedef struct grid {
    const sup_vec3 *positions;
    double tolerance;
    uint32_t mask;
    uint32_t *first, *next; // a vertex plus 1, or 0
} grid;

static int64_t cell_of(const grid *cells, double coordinate) {
    return (int64_t)max_d(-1e18, min_d(floor(coordinate / (4 * cells->tolerance) + 0.5), 1e18));
}

static uint32_t *bucket(const grid *cells, int64_t x, int64_t y, int64_t z) {
    return &cells->first[hash_word(hash_word(hash_word(1, x), y), z) >> 32 & cells->mask];
}

static uint32_t find_in(const grid *cells, uint32_t link, sup_vec3 p) {
    while (link && v3_largest(v3_sub(cells->positions[link - 1], p)) > cells->tolerance)
        link = cells->next[link - 1];
    return link;
}

static uint32_t find_or_add(grid *cells, uint32_t vertex) {
    sup_vec3 p = cells->positions[vertex];
    double reach = cells->tolerance;
    for (int64_t x = cell_of(cells, p.x - reach); x <= cell_of(cells, p.x + reach); x++)
        for (int64_t y = cell_of(cells, p.y - reach); y <= cell_of(cells, p.y + reach); y++)
            for (int64_t z = cell_of(cells, p.z - reach); z <= cell_of(cells, p.z + reach); z++) {
                uint32_t link = find_in(cells, *bucket(cells, x, y, z), p);
                if (link)
                    return link - 1;
            }
    uint32_t *head = bucket(cells, cell_of(cells, p.x), cell_of(cells, p.y), cell_of(cells, p.z));
    cells->next[vertex] = *head;
    *head = vertex + 1;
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
    grid cells = {.positions = draft->positions, .tolerance = tolerance_of(draft), .mask = 1};
    while (cells.mask < 2 * count)
        cells.mask = 2 * cells.mask + 1;
    cells.first = SUP_TAKE(&draft->scratch, uint32_t, cells.mask + 1);
    cells.next = SUP_TAKE(&draft->scratch, uint32_t, count);
    draft->welded = SUP_TAKE(&draft->scratch, uint32_t, count);
    if (draft->scratch.failed)
        return false;
    for (uint32_t v = 0; v < count; v++)
        draft->welded[v] = find_or_add(&cells, v);
    return true;
}
