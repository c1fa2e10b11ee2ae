// Lists the fan of triangles round each vertex of the closed parts.
#include "cook/draft.h"

typedef struct walks {
    uint32_t *first_side, *later_side; // lists of the sides that leave each vertex
    bool *is_walked;                   // for each side
    uint32_t *first_step, *steps;      // the vertices round each vertex
} walks;

// Writes the walk round `vertex`, and returns its length. It closes by itself. Where the fan breaks
// off, it goes by way of the vertex, which adds no area.
static uint32_t walk_fan(const sup_draft *draft, const walks *all, uint32_t vertex,
                         uint32_t *steps) {
    uint32_t length = 0, count = 0;
    for (uint32_t side = all->first_side[vertex]; side != SUP_NONE; side = all->later_side[side])
        count++;
    for (uint32_t start = all->first_side[vertex]; start != SUP_NONE;
         start = all->later_side[start]) {
        uint32_t side = start, last = side, first = length;
        while (side != SUP_NONE && side_from(draft, side) == vertex && !all->is_walked[side]) {
            all->is_walked[last = side] = true;
            steps[length++] = side_to(draft, side);
            side = side_twin(draft, next_side(next_side(side)));
        }
        if (first == 0 && length == count && side == start)
            break;
        if (length > first) {
            steps[length++] = side_opposite(draft, last);
            steps[length++] = vertex;
        }
    }
    return length;
}

static void walk_fans(const sup_draft *draft, const walks *all) {
    const sup_soft_asset *asset = draft->asset;
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        all->first_side[v] = SUP_NONE;
    for (uint32_t side = draft->corner_count; side-- > 0;) {
        all->later_side[side] = all->first_side[side_from(draft, side)];
        all->first_side[side_from(draft, side)] = side;
    }
    for (uint32_t v = 0; v < asset->closed_vertex_count; v++) {
        uint32_t length = walk_fan(draft, all, v, all->steps + all->first_step[v]);
        uint32_t *rows = &asset->fans.first_row[v / SUP_LANES + 1];
        all->first_step[v + 1] = all->first_step[v] + length;
        *rows = max_u(*rows, length);
    }
}

// A walk that is shorter than its group's longest stays on its last vertex.
static void fill_rows(const sup_soft_asset *asset, const walks *all) {
    const sup_fans *fans = &asset->fans;
    for (uint32_t v = 0; v < fans->count * SUP_LANES; v++) {
        const uint32_t *first = fans->first_row + v / SUP_LANES;
        bool is_closed = v < asset->closed_vertex_count;
        const uint32_t *steps = is_closed ? all->steps + all->first_step[v] : &v;
        uint32_t last = is_closed ? all->first_step[v + 1] - all->first_step[v] - 1 : 0;
        for (uint32_t i = 0, rows = first[1] - first[0]; i < rows; i++)
            fans->rows[first[0] + i][v % SUP_LANES] = steps[min_u(i, last)];
    }
    offsets_of(fans->rows, fans->first_row[fans->count], fans->rows);
}

bool sup_cook_fans(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    sup_fans *fans = &asset->fans;
    sup_pool *scratch = &draft->scratch;
    if (asset->closed_vertex_count == 0)
        return true;
    fans->count = round_up(asset->closed_vertex_count, SUP_LANES) / SUP_LANES;
    fans->first_row = SUP_TAKE(&asset->pool, uint32_t, fans->count + 1);
    walks all;
    all.first_side = SUP_TAKE(scratch, uint32_t, asset->vertex_count);
    all.later_side = SUP_TAKE(scratch, uint32_t, draft->corner_count);
    all.is_walked = SUP_TAKE(scratch, bool, draft->corner_count);
    all.first_step = SUP_TAKE(scratch, uint32_t, asset->closed_vertex_count + 1);
    all.steps = sup_pool_take_scratch(scratch, draft->corner_count, 3 * sizeof *all.steps);
    if (!fans->first_row || scratch->failed)
        return false;
    walk_fans(draft, &all);
    for (uint32_t group = 0; group < fans->count; group++)
        fans->first_row[group + 1] += fans->first_row[group];
    fans->rows = SUP_TAKE(&asset->pool, sup_indices, fans->first_row[fans->count]);
    if (!fans->rows)
        return false;
    fill_rows(asset, &all);
    return true;
}
