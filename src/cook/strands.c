// Chains the edges into strands, and lays the strands out in bundles.
#include "cook/draft.h"
#include "core/colors.h"

enum {
    MAX_JOINED_EDGES = 16,      // at a vertex with more, strands end
    MAX_STRAND_VERTICES = 1024, // bounds the solver's scratch memory
};

#define MIN_STRAIGHTNESS 0.5F // the cosine of the sharpest turn that a strand takes

// End 2 * e + k is end k of edge e.
typedef struct strands {
    uint32_t *onward;  // for each end, the end of the edge that goes on from it, or SUP_NONE
    bool *traced;      // for each edge
    uint32_t *visitor; // for each vertex, 1 + the last strand through it
    uint32_t count;
    uint32_t *first;    // for each strand, its place in the next two
    uint32_t *vertices; // of each strand in turn
    uint32_t *edges;    // the edge after each of those
} strands;

static uint32_t end_at(const sup_draft *draft, uint32_t vertex, uint32_t neighbor) {
    uint32_t edge = draft->edge_at[draft->asset->first_neighbor[vertex] + neighbor];
    return 2 * edge + (draft->asset->edges[edge].ends[1] == vertex);
}

// Joins the straightest pair, then the straightest of the rest, and so on.
static void pair_straightest(const sup_vec3 *out, uint32_t count, uint32_t *partner) {
    for (uint32_t i = 0; i < count; i++)
        partner[i] = SUP_NONE;
    for (;;) {
        float best = MIN_STRAIGHTNESS;
        uint32_t a = SUP_NONE, b = SUP_NONE;
        for (uint32_t i = 0; i < count; i++) {
            for (uint32_t j = i + 1; j < count && partner[i] == SUP_NONE; j++) {
                if (partner[j] != SUP_NONE || -v3_dot(out[i], out[j]) <= best)
                    continue;
                best = -v3_dot(out[i], out[j]);
                a = i;
                b = j;
            }
        }
        if (a == SUP_NONE)
            return;
        partner[a] = b;
        partner[b] = a;
    }
}

// The largest squared share, along another edge, of the force that a unit tension leaves over.
static float coupling_at(const sup_vec3 *out, uint32_t count, uint32_t own, uint32_t partner) {
    sup_vec3 left_over = partner == SUP_NONE ? out[own] : v3_add(out[own], out[partner]);
    float largest = 0;
    for (uint32_t other = 0; other < count; other++)
        if (other != own && other != partner)
            largest = max_f(largest, fabsf(v3_dot(left_over, out[other])));
    return largest * largest;
}

static void join_at(sup_draft *draft, uint32_t vertex, uint32_t *onward) {
    sup_soft_asset *asset = draft->asset;
    const uint32_t *neighbors = asset->neighbors + asset->first_neighbor[vertex];
    uint32_t count = asset->first_neighbor[vertex + 1] - asset->first_neighbor[vertex];
    sup_vec3 out[MAX_JOINED_EDGES];
    uint32_t partner[MAX_JOINED_EDGES];
    bool joins = count <= MAX_JOINED_EDGES;
    for (uint32_t i = 0; joins && i < count; i++)
        out[i] = v3_normalize_or(v3_sub(asset->positions[neighbors[i]], asset->positions[vertex]),
                                 v3(0, 0, 0));
    if (joins)
        pair_straightest(out, count, partner);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t end = end_at(draft, vertex, i);
        onward[end] =
            joins && partner[i] != SUP_NONE ? end_at(draft, vertex, partner[i]) : SUP_NONE;
        asset->edges[end / 2].coupling += joins ? coupling_at(out, count, i, partner[i]) : 1;
    }
}

static void append(strands *all, uint32_t vertex) {
    uint32_t place = all->first[all->count]++;
    all->vertices[place] = vertex;
    all->edges[place] = SUP_NONE;
    all->visitor[vertex] = all->count;
}

static void start_strand(strands *all, uint32_t vertex) {
    all->first[all->count + 1] = all->first[all->count];
    all->count++;
    append(all, vertex);
}

static uint32_t length_of(const strands *all, uint32_t strand) {
    return all->first[strand + 1] - all->first[strand];
}

// Follows the edges from `end`, and starts a new strand where one would cross or close on itself.
static void trace(const sup_edge *edges, strands *all, uint32_t end) {
    start_strand(all, edges[end / 2].ends[end % 2]);
    for (; end != SUP_NONE && !all->traced[end / 2]; end = all->onward[end ^ 1]) {
        const uint32_t *ends = edges[end / 2].ends;
        if (all->visitor[ends[1 - end % 2]] == all->count ||
            length_of(all, all->count - 1) == MAX_STRAND_VERTICES)
            start_strand(all, ends[end % 2]);
        all->traced[end / 2] = true;
        all->edges[all->first[all->count] - 1] = end / 2;
        append(all, ends[1 - end % 2]);
    }
}

// Leaves the strands in `entries` by colour, and within a colour the longest first.
static void color_strands(sup_draft *draft, const strands *all, uint64_t *taken) {
    sup_keyed *order = draft->entries;
    for (uint32_t s = 0; s < all->count; s++)
        order[s] = (sup_keyed){MAX_STRAND_VERTICES - length_of(all, s), s};
    sup_sort(order, draft->spare, all->count);
    for (uint32_t i = 0; i < all->count; i++) {
        uint32_t s = order[i].item;
        order[i].key = take_color(taken, all->vertices + all->first[s], length_of(all, s));
    }
    sup_sort(order, draft->spare, all->count);
}

static void fill_bundle(sup_soft_asset *asset, const sup_bundle *bundle, const strands *all,
                        const sup_keyed *members) {
    for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
        uint32_t length = lane < bundle->strand_count ? length_of(all, members[lane].item) : 0;
        uint32_t first = length ? all->first[members[lane].item] : 0;
        for (uint32_t r = 0; r < bundle->row_count; r++) {
            uint32_t row = bundle->first_row + r;
            asset->row_vertices[row][lane] =
                r < length ? all->vertices[first + r] : asset->vertex_count;
            asset->row_edges[row][lane] = r < length ? all->edges[first + r] : SUP_NONE;
        }
    }
}

static bool bundle_strands(sup_draft *draft, const strands *all) {
    sup_soft_asset *asset = draft->asset;
    const sup_keyed *order = draft->entries;
    for (uint32_t i = 0; i < all->count; i += group_size(order, i, all->count)) {
        asset->bundle_count++;
        asset->row_count += length_of(all, order[i].item);
        asset->longest_bundle = max_u(asset->longest_bundle, length_of(all, order[i].item));
    }
    asset->bundles = SUP_TAKE(&asset->pool, sup_bundle, asset->bundle_count);
    asset->row_vertices = SUP_TAKE(&asset->pool, sup_indices, asset->row_count);
    asset->row_edges = SUP_TAKE(&asset->pool, sup_indices, asset->row_count);
    if (asset->pool.failed)
        return false;
    for (uint32_t b = 0, i = 0, row = 0; b < asset->bundle_count; b++) {
        sup_bundle *bundle = &asset->bundles[b];
        *bundle =
            (sup_bundle){row, length_of(all, order[i].item), group_size(order, i, all->count)};
        fill_bundle(asset, bundle, all, order + i);
        i += bundle->strand_count;
        row += bundle->row_count;
    }
    return true;
}

bool sup_cook_strands(sup_draft *draft) {
    const sup_soft_asset *asset = draft->asset;
    uint32_t ends = 2 * asset->edge_count;
    strands all = {0};
    all.onward = SUP_TAKE(&draft->scratch, uint32_t, ends);
    all.traced = SUP_TAKE(&draft->scratch, bool, asset->edge_count);
    all.visitor = SUP_TAKE(&draft->scratch, uint32_t, asset->vertex_count);
    all.first = SUP_TAKE(&draft->scratch, uint32_t, asset->edge_count + 1);
    all.vertices = SUP_TAKE(&draft->scratch, uint32_t, ends);
    all.edges = SUP_TAKE(&draft->scratch, uint32_t, ends);
    uint64_t *taken = SUP_TAKE(&draft->scratch, uint64_t, asset->vertex_count);
    if (draft->scratch.failed)
        return false;
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        join_at(draft, v, all.onward);
    for (uint32_t end = 0; end < ends; end++)
        if (!all.traced[end / 2] && all.onward[end] == SUP_NONE)
            trace(asset->edges, &all, end);
    for (uint32_t end = 0; end < ends; end++) // what is left runs in loops
        if (!all.traced[end / 2])
            trace(asset->edges, &all, end);
    color_strands(draft, &all, taken);
    return bundle_strands(draft, &all);
}
