// Ties each input vertex that no face uses to the nearest one that is simulated.
#include "cook/draft.h"
#include "core/nearest.h"
#include "core/strided.h"

// For each vertex, the side that leaves it in its largest triangle.
static void pick_sides(const sup_draft *draft, uint32_t *side_at, float *area_at) {
    for (uint32_t side = 0; side < 3 * draft->triangle_count; side++) {
        float area = v3_length(draft_normal(draft, draft->corners + side / 3 * 3));
        uint32_t v = side_from(draft, side);
        if (area >= area_at[v]) {
            area_at[v] = area;
            side_at[v] = side;
        }
    }
}

bool sup_cook_riders(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    for (uint32_t i = 0; i < draft->mesh->vertex_count; i++)
        asset->rider_count += asset->vertex_of_input[i] == SUP_NONE;
    if (asset->rider_count == 0)
        return true;
    const sup_nearest *tree =
        sup_nearest_make(asset->positions, asset->vertex_count, &draft->scratch);
    uint32_t *side_at = SUP_TAKE(&draft->scratch, uint32_t, asset->vertex_count);
    float *area_at = SUP_TAKE(&draft->scratch, float, asset->vertex_count);
    sup_rider *rider = asset->riders = SUP_TAKE(&asset->pool, sup_rider, asset->rider_count);
    if (draft->scratch.failed || asset->pool.failed)
        return false;

    pick_sides(draft, side_at, area_at);
    for (uint32_t i = 0; i < draft->mesh->vertex_count; i++) {
        if (asset->vertex_of_input[i] != SUP_NONE)
            continue;
        sup_vec3 point = array_vec3(draft->mesh->positions, draft->welded[i]);
        uint32_t nearest = sup_nearest_find(tree, point, SUP_NONE), side = side_at[nearest];
        *rider =
            (sup_rider){i, {nearest, nearest, nearest}, v3_sub(point, asset->positions[nearest])};
        if (!asset->is_lines) {
            rider->corners[1] = side_to(draft, side);
            rider->corners[2] = side_opposite(draft, side);
        }
        rider++;
    }
    return true;
}
