#include "soft/asset.h"

#include <string.h>

void sup_list_neighbors(sup_soft_asset *asset, const bool *cut, uint32_t *edge_at) {
    uint32_t *first = asset->first_neighbor;
    memset(first, 0, (asset->vertex_count + 1) * sizeof *first);
    for (uint32_t e = 0; e < asset->edge_count; e++)
        for (int end = 0; end < 2 && !(cut && cut[e]); end++)
            first[asset->edges[e].ends[end]]++;
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        first[v + 1] += first[v];
    for (uint32_t e = asset->edge_count; e-- > 0;) {
        for (int end = 0; end < 2 && !(cut && cut[e]); end++) {
            uint32_t place = --first[asset->edges[e].ends[end]];
            asset->neighbors[place] = asset->edges[e].ends[1 - end];
            if (edge_at)
                edge_at[place] = e;
        }
    }
}
