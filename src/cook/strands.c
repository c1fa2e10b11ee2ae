// Chains the edges into strands.
#include "cook/strands.h"

enum { MAX_JOINED_EDGES = 16 }; // at a vertex with more, strands end

// Pressure stretches a ring evenly. Solved as one open strand, all of that would gather at its
// ends, so in a closed part a strand ends once it has turned to this cosine.
#define MOST_TURNED (-0.5F)

#define MIN_STRAIGHTNESS 0.3F // the cosine of the sharpest turn that a strand takes

#define BITS_OF_FOUR 0x40800000U // every coupling is a float from 0 to less than that

// End 2 * e + k is end k of edge e.
typedef struct strands {
    uint32_t *onward;  // for each end, the end of the edge that goes on from it, or SUP_NONE
    bool *traced;      // for each edge
    uint32_t *visitor; // for each vertex, 1 + the last strand through it
    sup_strands list;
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
    uint32_t place = all->list.first[all->list.count]++;
    all->list.vertices[place] = vertex;
    all->list.edges[place] = SUP_NONE;
    all->visitor[vertex] = all->list.count;
}

static void follow(const sup_soft_asset *asset, strands *all, uint32_t end) {
    all->traced[end / 2] = true;
    all->list.edges[all->list.first[all->list.count] - 1] = end / 2;
    append(all, asset->edges[end / 2].ends[1 - end % 2]);
}

// Whether the latest strand can go on to that vertex.
static bool can_reach(const strands *all, uint32_t vertex) {
    return all->visitor[vertex] != all->list.count &&
           strand_length(&all->list, all->list.count - 1) < SUP_MAX_STRAND_VERTICES;
}

static void start_strand(strands *all, uint32_t vertex) {
    all->list.first[all->list.count + 1] = all->list.first[all->list.count];
    all->list.count++;
    append(all, vertex);
}

static sup_vec3 way_from(const sup_soft_asset *asset, uint32_t end) {
    const uint32_t *ends = asset->edges[end / 2].ends;
    return v3_normalize_or(
        v3_sub(asset->positions[ends[1 - end % 2]], asset->positions[ends[end % 2]]), v3(0, 0, 0));
}

// Follows the edges from `end`, and starts a new strand where one would cross or close on itself.
static void trace(const sup_soft_asset *asset, strands *all, uint32_t end) {
    start_strand(all, asset->edges[end / 2].ends[end % 2]);
    sup_vec3 first_way = way_from(asset, end);
    for (; end != SUP_NONE && !all->traced[end / 2]; end = all->onward[end ^ 1]) {
        const uint32_t *ends = asset->edges[end / 2].ends;
        uint32_t length = strand_length(&all->list, all->list.count - 1);
        if (!can_reach(all, ends[1 - end % 2]) ||
            (length > 1 && ends[0] < asset->closed_vertex_count &&
             v3_dot(way_from(asset, end), first_way) < MOST_TURNED)) {
            start_strand(all, ends[end % 2]);
            first_way = way_from(asset, end);
        }
        follow(asset, all, end);
    }
}

static void reverse(uint32_t *first, uint32_t *last) {
    for (; first < last; first++, last--) {
        uint32_t swapped = *first;
        *first = *last;
        *last = swapped;
    }
}

// So that those which lie side by side run the same way.
static void turn_upward(const sup_strands *list) {
    for (uint32_t s = 0; s < list->count; s++) {
        uint32_t first = list->first[s], last = list->first[s + 1] - 1;
        if (list->vertices[first] > list->vertices[last]) {
            reverse(list->vertices + first, list->vertices + last);
            reverse(list->edges + first, list->edges + last - 1);
        }
    }
}

static void find_strands(sup_draft *draft, strands *all) {
    const sup_soft_asset *asset = draft->asset;
    uint32_t ends = 2 * asset->edge_count;
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        join_at(draft, v, all->onward);
    for (uint32_t end = 0; end < ends; end++)
        if (!all->traced[end / 2] && all->onward[end] == SUP_NONE)
            trace(asset, all, end);
    for (uint32_t end = 0; end < ends; end++) // what is left runs in loops
        if (!all->traced[end / 2])
            trace(asset, all, end);
    turn_upward(&all->list);
}

// A step is twice the end by which a strand enters an edge, plus 1 if it starts there.
static void list_steps(const sup_soft_asset *asset, const sup_strands *list, uint32_t *steps) {
    for (uint32_t s = 0; s < list->count; s++) {
        for (uint32_t i = list->first[s]; i + 1 < list->first[s + 1]; i++) {
            uint32_t edge = list->edges[i];
            uint32_t end = 2 * edge + (asset->edges[edge].ends[1] == list->vertices[i]);
            *steps++ = 2 * end + (i == list->first[s]);
        }
    }
}

static bool follow_steps(const sup_soft_asset *asset, strands *all, const uint32_t *steps) {
    for (uint32_t i = 0, reached = SUP_NONE; i < asset->edge_count; i++) {
        uint32_t end = steps[i] / 2;
        const uint32_t *ends = asset->edges[end / 2].ends;
        if (steps[i] % 2)
            start_strand(all, ends[end % 2]);
        else if (ends[end % 2] != reached)
            return false;
        reached = ends[1 - end % 2];
        if (all->traced[end / 2] || !can_reach(all, reached))
            return false;
        follow(asset, all, end);
    }
    return true;
}

static bool note_strands(sup_draft *draft, strands *all) {
    const sup_soft_asset *asset = draft->asset;
    uint32_t *steps = all->onward, count = asset->edge_count;
    list_steps(asset, &all->list, steps);
    return sup_note_strided(draft->notes, &asset->edges->coupling, sizeof(sup_edge), count,
                            BITS_OF_FOUR) &&
           sup_note(draft->notes, steps, count, 4 * count) &&
           (!is_recalling(draft->notes) || follow_steps(asset, all, steps) || refuse(draft->notes));
}

bool sup_cook_strands(sup_draft *draft) {
    const sup_soft_asset *asset = draft->asset;
    uint32_t ends = 2 * asset->edge_count;
    strands all = {0};
    all.onward = sup_pool_take_scratch(&draft->scratch, ends, sizeof(uint32_t));
    all.traced = SUP_TAKE(&draft->scratch, bool, asset->edge_count);
    all.visitor = SUP_TAKE(&draft->scratch, uint32_t, asset->vertex_count);
    all.list.first = SUP_TAKE(&draft->scratch, uint32_t, asset->edge_count + 1);
    all.list.vertices = sup_pool_take_scratch(&draft->scratch, ends, sizeof(uint32_t));
    all.list.edges = sup_pool_take_scratch(&draft->scratch, ends, sizeof(uint32_t));
    if (draft->scratch.failed)
        return false;
    if (!is_recalling(draft->notes))
        find_strands(draft, &all);
    return (!draft->notes || note_strands(draft, &all)) && sup_cook_bundles(draft, &all.list);
}
