// Lists the faces, their edges, and each vertex's neighbours.
#include "cook/draft.h"

static bool starts_edge(const sup_draft *draft, uint32_t side) {
    return draft->ring[side] <= side && draft->diagonal[side / 3] != side;
}

static void list_edges(sup_draft *draft, uint32_t *edge_of_side) {
    for (uint32_t side = 0, edge = 0; side < 3 * draft->triangle_count; side++) {
        if (!starts_edge(draft, side))
            continue;
        draft->asset->edges[edge] = (sup_edge){{side_from(draft, side), side_to(draft, side)}, 0};
        edge_of_side[side] = edge;
        for (uint32_t other = draft->ring[side]; other != side; other = draft->ring[other])
            edge_of_side[other] = edge;
        edge++;
    }
}

static void list_faces(sup_draft *draft, const uint32_t *edge_of_side) {
    sup_face *face = draft->asset->faces;
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        uint32_t sides[4] = {3 * t, 3 * t + 1, 3 * t + 2, SUP_NONE}, diagonal = draft->diagonal[t];
        if (diagonal != SUP_NONE) {
            if (draft->ring[diagonal] < diagonal)
                continue;
            sides[0] = next_side(diagonal);
            sides[1] = next_side(sides[0]);
            sides[2] = next_side(draft->ring[diagonal]);
            sides[3] = next_side(sides[2]);
        }
        for (int k = 0; k < 4; k++) {
            face->corners[k] = sides[k] == SUP_NONE ? SUP_NONE : side_from(draft, sides[k]);
            face->edges[k] = sides[k] == SUP_NONE ? SUP_NONE : edge_of_side[sides[k]];
        }
        face++;
    }
}

bool sup_cook_neighbors(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    asset->first_neighbor = SUP_TAKE(&asset->pool, uint32_t, asset->vertex_count + 1);
    asset->neighbors = SUP_TAKE(&asset->pool, uint32_t, 2 * asset->edge_count);
    draft->edge_at = SUP_TAKE(&draft->scratch, uint32_t, 2 * asset->edge_count);
    if (asset->pool.failed || draft->scratch.failed)
        return false;
    sup_list_neighbors(asset, NULL, draft->edge_at);
    return true;
}

bool sup_cook_faces_and_edges(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    uint32_t paired = 0;
    for (uint32_t side = 0; side < 3 * draft->triangle_count; side++) {
        asset->edge_count += starts_edge(draft, side);
        paired += draft->diagonal[side / 3] == side;
    }
    asset->info.edges = asset->edge_count;
    asset->info.quads = paired / 2;
    asset->face_count = draft->triangle_count - asset->info.quads;
    asset->faces = SUP_TAKE(&asset->pool, sup_face, asset->face_count);
    asset->edges = SUP_TAKE(&asset->pool, sup_edge, asset->edge_count);
    uint32_t *edge_of_side = SUP_TAKE(&draft->scratch, uint32_t, 3 * draft->triangle_count);
    if (asset->pool.failed || draft->scratch.failed)
        return false;
    list_edges(draft, edge_of_side);
    list_faces(draft, edge_of_side);
    return sup_cook_neighbors(draft);
}
