// Lists the fan of triangles round each vertex of the closed parts.
#include "cook/draft.h"

// Writes the walk round `vertex`, if there are `rows`, and returns its length. It closes by itself.
// Where the fan breaks off, it goes by way of the vertex, which adds no area.
static uint32_t walk_fan(const sup_draft *draft, uint32_t vertex, const sup_keyed *sides,
                         uint32_t count, bool *is_walked, sup_indices *rows) {
    uint32_t length = 0, lane = vertex % SUP_LANES;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t side = sides[i].item, last = side, first = length;
        for (; side != SUP_NONE && side_from(draft, side) == vertex && is_walked[side] != !rows;
             length++) {
            is_walked[last = side] = !rows;
            if (rows)
                rows[length][lane] = side_to(draft, side);
            side = side_twin(draft, next_side(next_side(side)));
        }
        if (length == first || (i == 0 && length == count && side == sides->item))
            continue;
        if (rows) {
            rows[length][lane] = side_opposite(draft, last);
            rows[length + 1][lane] = vertex;
        }
        length += 2;
    }
    return length;
}

// Measures the walks if the asset has no rows for them yet, and else writes them.
static void walk_fans(const sup_draft *draft, uint32_t side_count, bool *is_walked) {
    const sup_fans *fans = &draft->asset->fans;
    const sup_keyed *sides = draft->entries;
    for (uint32_t i = 0, end; i < side_count; i = end) {
        uint32_t vertex = (uint32_t)sides[i].key, *first = fans->first_row + vertex / SUP_LANES;
        for (end = i; end < side_count && sides[end].key == vertex;)
            end++;
        uint32_t length = walk_fan(draft, vertex, sides + i, end - i, is_walked,
                                   fans->rows ? fans->rows + *first : NULL);
        if (!fans->rows)
            first[1] = max_u(first[1], length);
        for (uint32_t row = *first + length; fans->rows && row < first[1]; row++)
            fans->rows[row][vertex % SUP_LANES] = fans->rows[row - 1][vertex % SUP_LANES];
    }
}

bool sup_cook_fans(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    sup_fans *fans = &asset->fans;
    if (asset->closed_vertex_count == 0)
        return true;
    fans->count = round_up(asset->closed_vertex_count, SUP_LANES) / SUP_LANES;
    fans->first_row = SUP_TAKE(&asset->pool, uint32_t, fans->count + 1);
    bool *is_walked = SUP_TAKE(&draft->scratch, bool, draft->corner_count);
    if (!fans->first_row || !is_walked)
        return false;
    uint32_t side_count = 0;
    for (uint32_t side = 0; side < draft->corner_count; side++)
        if (side_from(draft, side) < asset->closed_vertex_count)
            draft->entries[side_count++] = (sup_keyed){side_from(draft, side), side};
    sup_sort(draft->entries, draft->spare, side_count);
    walk_fans(draft, side_count, is_walked);
    for (uint32_t group = 0; group < fans->count; group++)
        fans->first_row[group + 1] += fans->first_row[group];
    fans->rows = SUP_TAKE(&asset->pool, sup_indices, fans->first_row[fans->count]);
    if (!fans->rows)
        return false;
    for (uint32_t group = 0; group < fans->count; group++)
        for (uint32_t row = fans->first_row[group]; row < fans->first_row[group + 1]; row++)
            for (uint32_t lane = 0; lane < SUP_LANES; lane++)
                fans->rows[row][lane] = group * SUP_LANES + lane;
    walk_fans(draft, side_count, is_walked);
    offsets_of(fans->rows, fans->first_row[fans->count], fans->rows);
    return true;
}
