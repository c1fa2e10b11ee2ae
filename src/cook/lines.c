// The stages of cooking that differ for a mesh of line segments.
#include "cook/draft.h"

bool sup_cook_segments(sup_draft *draft) {
    const sup_mesh *mesh = draft->mesh;
    sup_keyed *order = draft->entries;
    for (size_t s = 0; s < mesh->face_count; s++) {
        uint32_t a = draft->welded[mesh->indices[2 * s]],
                 b = draft->welded[mesh->indices[2 * s + 1]];
        order[s] = (sup_keyed){(uint64_t)min_u(a, b) << 32 | max_u(a, b), 0};
    }
    sup_sort(order, draft->spare, mesh->face_count);
    draft->corners = SUP_TAKE(&draft->scratch, uint32_t, 2 * mesh->face_count);
    if (!draft->corners)
        return false;
    for (uint32_t s = 0; s < mesh->face_count; s++) {
        uint32_t a = (uint32_t)(order[s].key >> 32), b = (uint32_t)order[s].key;
        if ((a == b && !draft->asset->is_clones) || (s > 0 && order[s].key == order[s - 1].key))
            continue;
        draft->corners[draft->corner_count++] = a;
        draft->corners[draft->corner_count++] = b;
    }
    return true;
}

// As the input's segments run. Where none arrives or none leaves, the vertex itself stands in.
static void find_passages(const sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        asset->passage[v] = (sup_span){v, v};
    for (size_t s = draft->mesh->face_count; s-- > 0;) {
        uint32_t from = asset->vertex_of_input[draft->mesh->indices[2 * s]];
        uint32_t to = asset->vertex_of_input[draft->mesh->indices[2 * s + 1]];
        if (from == to)
            continue;
        asset->passage[from].end = to;
        asset->passage[to].begin = from;
    }
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        if (asset->passage[v].begin == asset->passage[v].end) // there and back again
            asset->passage[v].end = v;
}

bool sup_cook_line_edges(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    asset->edges = SUP_TAKE(&asset->pool, sup_edge, draft->corner_count / 2);
    asset->passage = SUP_TAKE(&asset->pool, sup_span, asset->vertex_count);
    if (asset->pool.failed)
        return false;
    find_passages(draft);
    double length = 0;
    for (uint32_t c = 0; c < draft->corner_count; c += 2) {
        const uint32_t *ends = draft->corners + c;
        if (ends[0] == ends[1]) // it only kept a clone in use
            continue;
        asset->edges[asset->edge_count++] = (sup_edge){{ends[0], ends[1]}, 0};
        length += v3_distance(asset->positions[ends[0]], asset->positions[ends[1]]);
    }
    asset->info.edges = asset->edge_count;
    asset->info.length = (float)length;
    return sup_cook_neighbors(draft);
}
