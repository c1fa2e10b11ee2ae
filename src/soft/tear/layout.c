// Lays a torn body out for the kernels. All that can keeps its lane, and with it its state.
#include "core/colors.h"
#include "soft/tear/cells.h"
#include <string.h>

// An edge keeps its place unless it has parted from the one before. Marks those that do.
static void lay_strand(const sup_live_body *body, const sup_bundle *bundle, uint32_t lane) {
    sup_tearing *t = body->tearing;
    sup_soft_asset *asset = &t->asset;
    uint32_t reached = SUP_NONE;
    for (uint32_t row = bundle->first_row; row < bundle->first_row + bundle->row_count; row++) {
        uint32_t edge = body->whole->row_edges[row][lane], start = SUP_NONE, end = SUP_NONE;
        if (edge != SUP_NONE && !body->cut[edge]) {
            const uint32_t *ends = asset->edges[edge].ends;
            bool is_reversed = t->original[ends[0]] != body->whole->row_vertices[row][lane];
            start = ends[is_reversed];
            end = reached == SUP_NONE || reached == start ? ends[!is_reversed] : SUP_NONE;
        }
        uint32_t vertex = reached != SUP_NONE ? reached : start;
        asset->row_vertices[row][lane] = vertex != SUP_NONE ? vertex : idle_vertex(body);
        asset->row_edges[row][lane] = end != SUP_NONE ? edge : SUP_NONE;
        if (end != SUP_NONE)
            t->edge_marks[edge] = t->last_mark;
        reached = end;
    }
}

static void add_loose_bundle(const sup_live_body *body, const sup_keyed *members, uint32_t size) {
    sup_soft_asset *asset = &body->tearing->asset;
    uint32_t row = asset->row_count;
    asset->bundles[asset->bundle_count++] = (sup_bundle){row, 2, size, false};
    asset->row_count += 2;
    for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
        uint32_t edge = asset->row_edges[row][lane] = lane < size ? members[lane].item : SUP_NONE;
        asset->row_edges[row + 1][lane] = SUP_NONE;
        for (uint32_t end = 0; end < 2; end++)
            asset->row_vertices[row + end][lane] =
                lane < size ? asset->edges[edge].ends[end] : idle_vertex(body);
    }
}

static void lay_edges(sup_live_body *body) {
    const sup_soft_asset *whole = body->whole;
    sup_tearing *t = body->tearing;
    sup_soft_asset *asset = &t->asset;
    asset->bundle_count = whole->bundle_count;
    asset->row_count = whole->row_count;
    t->last_mark++;
    for (uint32_t b = 0; b < whole->bundle_count; b++) {
        asset->bundles[b] = whole->bundles[b];
        asset->bundles[b].is_run = false;
        for (uint32_t lane = 0; lane < SUP_LANES; lane++)
            lay_strand(body, &whole->bundles[b], lane);
    }
    uint32_t loose = 0;
    memset(t->colors, 0, asset->vertex_count * sizeof *t->colors);
    for (uint32_t e = 0; e < asset->edge_count; e++)
        if (t->edge_marks[e] != t->last_mark && !body->cut[e])
            t->entries[loose++] = (sup_keyed){take_color(t->colors, asset->edges[e].ends, 2), e};
    sup_sort(t->entries, t->spare, loose);
    for (uint32_t i = 0; i < loose; i += group_size(t->entries, i, loose))
        add_loose_bundle(body, t->entries + i, group_size(t->entries, i, loose));
    for (uint32_t i = 0; i < SUP_LANES * asset->row_count; i++) {
        uint32_t edge = asset->row_edges[i / SUP_LANES][i % SUP_LANES];
        body->yielded[i / SUP_LANES][i % SUP_LANES] = edge == SUP_NONE ? 0 : t->edge_yielded[edge];
    }
}

// An item whose two cells have parted is left out.
static void lay_batches(const sup_live_body *body, int kind) {
    const sup_tearing *t = body->tearing;
    const sup_batches *whole = batches_of(body->whole, kind), *torn = batches_of(&t->asset, kind);
    uint32_t each = sup_batch_kinds[kind].corners_each;
    for (size_t i = 0; i < (size_t)SUP_LANES * whole->count; i++) {
        const uint32_t *cells = t->cells_of_item[kind] + 2 * i;
        size_t row = i / SUP_LANES * each, lane = i % SUP_LANES;
        uint32_t copies[4];
        bool holds = true;
        for (uint32_t k = 0; k < each; k++) {
            uint32_t one = copy_in(t, cells[0], whole->corners[row + k][lane]);
            uint32_t other =
                cells[1] == cells[0] ? one : copy_in(t, cells[1], whole->corners[row + k][lane]);
            copies[k] = min_u(one, other);
            holds =
                holds && copies[k] != SUP_NONE && (one == other || max_u(one, other) == SUP_NONE);
        }
        for (uint32_t k = 0; k < each; k++)
            torn->corners[row + k][lane] = holds ? copies[k] : idle_vertex(body);
    }
    offsets_of(torn->corners, (size_t)torn->count * each, torn->offsets);
}

static void find_passages(const sup_live_body *body) {
    const sup_tearing *t = body->tearing;
    const sup_soft_asset *asset = &t->asset;
    for (uint32_t v = 0; v < asset->vertex_count; v++) {
        sup_span was = body->whole->passage[t->original[v]], *passage = &asset->passage[v];
        *passage = (sup_span){v, v};
        for (uint32_t n = asset->first_neighbor[v]; n < asset->first_neighbor[v + 1]; n++) {
            uint32_t next = asset->neighbors[n];
            if (t->original[next] == was.begin)
                passage->begin = next;
            else if (t->original[next] == was.end || passage->begin == passage->end)
                passage->end = next;
        }
    }
}

void sup_tear_lay_out(sup_live_body *body) {
    sup_soft_asset *asset = &body->tearing->asset;
    asset->padded_count = round_up(asset->vertex_count + 1, SUP_LANES);
    lay_edges(body);
    offsets_of(asset->row_vertices, asset->row_count, asset->row_offsets);
    for (int kind = 0; kind < SUP_BATCH_KINDS; kind++)
        lay_batches(body, kind);
    sup_list_neighbors(asset, body->cut, NULL);
    if (asset->is_lines && !asset->is_clones)
        find_passages(body);
}
