// Splits the bundles and batches of a large mesh into shares that threads can do at once.
#include "cook/draft.h"
#include "core/colors.h"
#include <string.h>

enum { MOST_PATCHES = SUP_NO_COLOR, LEAST_BATCHES = 32 };

// Each share has an idle vertex of its own, since kernels write to that too.
static void give_idle_vertex(const sup_soft_asset *asset, sup_indices *rows, size_t row_count,
                             uint32_t share) {
    uint32_t idle = asset->vertex_count;
    for (size_t row = 0; row < row_count; row++)
        for (uint32_t lane = 0; lane < SUP_LANES; lane++)
            rows[row][lane] += rows[row][lane] == idle ? share : 0;
}

// The bundles of one colour, in shares of about as many rows.
static void add_wave(sup_soft_asset *asset, sup_wave *wave, sup_span bundles, uint32_t shares) {
    const sup_bundle *all = asset->bundles, *last = all + bundles.end - 1;
    uint64_t first_row = all[bundles.begin].first_row,
             rows = last->first_row + last->row_count - first_row;
    for (uint32_t b = bundles.begin, part = SUP_NONE; b < bundles.end; b++) {
        uint32_t own = (uint32_t)((all[b].first_row - first_row) * shares / rows);
        if (own != part)
            wave->shares[wave->count++].begin = b;
        part = own;
        wave->shares[wave->count - 1].end = b + 1;
        give_idle_vertex(asset, asset->row_vertices + all[b].first_row, all[b].row_count,
                         wave->count - 1);
    }
}

bool sup_cook_strand_waves(sup_soft_asset *asset, const uint8_t *colors) {
    sup_waves *waves = &asset->strand_waves;
    if (!asset_is_large(asset))
        return true;
    waves->each = SUP_TAKE(&asset->pool, sup_wave, SUP_NO_COLOR + 1);
    for (uint32_t b = 0, end; waves->each && b < asset->bundle_count; b = end) {
        for (end = b; end < asset->bundle_count && colors[end] == colors[b];)
            end++;
        add_wave(asset, &waves->each[waves->count++], (sup_span){b, end},
                 colors[b] == SUP_NO_COLOR ? 1 : SUP_MOST_SHARES);
    }
    return waves->each != NULL;
}

// The waves in which a patch's vertices are taken. It then takes them in the waves `takes`.
static uint64_t visit_patch(const sup_soft_asset *asset, const sup_batches *batches,
                            size_t corners_each, sup_span patch, uint64_t *taken, uint64_t takes) {
    uint64_t used = 0;
    for (size_t row = patch.begin * corners_each; row < patch.end * corners_each; row++) {
        uint32_t run = batches->runs ? batches->runs[row] : SUP_NONE;
        for (uint32_t lane = 0; run != SUP_NONE && lane < SUP_LANES; lane++)
            used |= taken[run + lane] |= takes;
        for (uint32_t lane = 0; run == SUP_NONE && lane < SUP_LANES; lane++)
            if (batches->corners[row][lane] < asset->vertex_count)
                used |= taken[batches->corners[row][lane]] |= takes;
    }
    return used;
}

bool sup_cook_batch_waves(sup_soft_asset *asset, sup_batches *batches, uint32_t corners_each,
                          uint64_t *taken) {
    uint32_t patches = min_u(batches->count / LEAST_BATCHES, MOST_PATCHES);
    if (!asset_is_large(asset) || patches < 2)
        return true;
    sup_wave waves[MOST_PATCHES] = {0};
    memset(taken, 0, asset->vertex_count * sizeof *taken);
    for (uint64_t p = 0, full = 0; p < patches; p++) {
        sup_span patch = {(uint32_t)(p * batches->count / patches),
                          (uint32_t)((p + 1) * batches->count / patches)};
        uint32_t w =
            lowest_bit(~(full | visit_patch(asset, batches, corners_each, patch, taken, 0)));
        visit_patch(asset, batches, corners_each, patch, taken, (uint64_t)1 << w);
        give_idle_vertex(asset, batches->corners + (size_t)patch.begin * corners_each,
                         (size_t)(patch.end - patch.begin) * corners_each, waves[w].count);
        waves[w].shares[waves[w].count++] = patch;
        full |= (uint64_t)(waves[w].count == SUP_MOST_SHARES) << w;
        batches->waves.count = max_u(batches->waves.count, w + 1);
    }
    batches->waves.each = sup_pool_copy(&asset->pool, waves, batches->waves.count, sizeof *waves);
    return batches->waves.each != NULL;
}
