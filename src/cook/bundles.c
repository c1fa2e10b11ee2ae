// Colours the strands, and packs those of each colour into bundles.
#include "cook/strands.h"
#include "core/colors.h"

typedef struct berth {
    uint32_t bundle, lane, row; // the row counts from the bundle's first
} berth;

typedef struct packing {
    const sup_strands *all;
    berth *berths;                                 // for each strand
    uint32_t *next;                                // that waits, and is as long
    uint32_t waiting[SUP_MAX_STRAND_VERTICES + 1]; // the first of each length, or SUP_NONE
    sup_bundle *bundles;
    uint8_t *colors;
    uint32_t bundle_count, row_count;
} packing;

// The strands of a small closed mesh cross in so many ways that each colour would end in a bundle
// that is half empty. So there a colour takes no more than fills one.
typedef struct shelves {
    uint32_t rows[SUP_NO_COLOR], filled[SUP_NO_COLOR][SUP_LANES];
} shelves;

static uint32_t shelve(shelves *s, uint64_t *taken, const uint32_t *vertices, uint32_t length) {
    uint64_t used = colors_at(taken, vertices, length);
    for (uint32_t color = 0; color < SUP_NO_COLOR; color++) {
        s->rows[color] = s->rows[color] ? s->rows[color] : length;
        for (uint32_t lane = 0; !(used >> color & 1) && lane < SUP_LANES; lane++) {
            if (s->filled[color][lane] + length > s->rows[color])
                continue;
            s->filled[color][lane] += length;
            mark_color(taken, vertices, length, color);
            return color;
        }
    }
    return take_color(taken, vertices, length);
}

// Leaves the strands in `entries` by colour, then the longest first, and then by their first
// vertex. The colours with the long strands are solved last, which leaves the least stretch.
static void color_strands(sup_draft *draft, const sup_strands *all, uint64_t *taken) {
    sup_keyed *order = draft->entries;
    bool is_shelved = draft->asset->info.closed && draft->chart_count == 0 &&
                      all->count <= SUP_NO_COLOR * SUP_LANES / 2;
    shelves shelved = {0};
    for (uint32_t s = 0; s < all->count; s++)
        order[s] = (sup_keyed){(uint64_t)(SUP_MAX_STRAND_VERTICES - strand_length(all, s)) << 32 |
                                   all->vertices[all->first[s]],
                               s};
    sup_sort(order, draft->spare, all->count);
    for (uint32_t i = 0; i < all->count; i++) {
        uint32_t s = order[i].item;
        const uint32_t *vertices = all->vertices + all->first[s];
        uint32_t color = is_shelved ? shelve(&shelved, taken, vertices, strand_length(all, s))
                                    : take_color(taken, vertices, strand_length(all, s));
        order[i].key = color == SUP_NO_COLOR ? color : SUP_NO_COLOR - 1 - color;
    }
    sup_sort(order, draft->spare, all->count);
}

static sup_bundle *open_bundle(packing *p, uint32_t rows, uint64_t color) {
    p->colors[p->bundle_count] = (uint8_t)color;
    p->bundles[p->bundle_count] = (sup_bundle){.first_row = p->row_count, rows};
    p->row_count += rows;
    return &p->bundles[p->bundle_count++];
}

// Whether each of SUP_LANES strands is the one before, a vertex further on.
static bool are_abreast(const sup_strands *all, const sup_keyed *members) {
    uint32_t length = strand_length(all, members->item);
    const uint32_t *first = all->vertices + all->first[members->item];
    for (uint32_t i = 1; i < SUP_LANES; i++) {
        if (strand_length(all, members[i].item) != length)
            return false;
        for (uint32_t r = 0; r < length; r++)
            if (all->vertices[all->first[members[i].item] + r] != first[r] + i)
                return false;
    }
    return true;
}

// The longest that waits and has at most `room` vertices, or SUP_NONE.
static uint32_t take_fitting(packing *p, uint32_t room) {
    while (room > 1 && p->waiting[room] == SUP_NONE)
        room--;
    uint32_t strand = p->waiting[room];
    if (strand != SUP_NONE)
        p->waiting[room] = p->next[strand];
    return strand;
}

// Each lane takes one of the longest, and then shorter ones end to end.
static void pack_waiting(packing *p, uint32_t longest, uint64_t color) {
    for (uint32_t s; (s = take_fitting(p, longest)) != SUP_NONE;) {
        longest = strand_length(p->all, s);
        sup_bundle *bundle = open_bundle(p, longest, color);
        for (; s != SUP_NONE;
             s = bundle->strand_count < SUP_LANES ? take_fitting(p, longest) : SUP_NONE) {
            for (uint32_t row = 0; s != SUP_NONE; s = take_fitting(p, longest - row)) {
                p->berths[s] = (berth){p->bundle_count - 1, bundle->strand_count, row};
                row += strand_length(p->all, s);
            }
            bundle->strand_count++;
        }
    }
}

static void pack_color(packing *p, sup_keyed *members, uint32_t count) {
    uint32_t left = 0, longest = strand_length(p->all, members->item);
    uint64_t color = members->key;
    for (uint32_t i = 0; i < count; i++) {
        if (count - i < SUP_LANES || !are_abreast(p->all, members + i)) {
            members[left++] = members[i];
            continue;
        }
        sup_bundle *bundle = open_bundle(p, strand_length(p->all, members[i].item), color);
        bundle->is_run = true;
        for (; bundle->strand_count < SUP_LANES; bundle->strand_count++)
            p->berths[members[i + bundle->strand_count].item] =
                (berth){p->bundle_count - 1, lane_in_run(bundle->strand_count), 0};
        i += SUP_LANES - 1;
    }
    while (left-- > 0) {
        uint32_t s = members[left].item, *first = &p->waiting[strand_length(p->all, s)];
        p->next[s] = *first;
        *first = s;
    }
    pack_waiting(p, longest, color);
}

static bool fill_bundles(sup_soft_asset *asset, const packing *p) {
    const sup_strands *all = p->all;
    asset->bundle_count = p->bundle_count;
    asset->row_count = p->row_count;
    asset->bundles = sup_pool_copy(&asset->pool, p->bundles, p->bundle_count, sizeof *p->bundles);
    asset->row_vertices = SUP_TAKE(&asset->pool, sup_indices, p->row_count);
    asset->row_edges = SUP_TAKE(&asset->pool, sup_indices, p->row_count);
    asset->row_offsets = SUP_TAKE(&asset->pool, sup_indices, p->row_count);
    if (asset->pool.failed)
        return false;
    for (uint32_t row = 0; row < p->row_count; row++) {
        for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
            asset->row_vertices[row][lane] = asset->vertex_count;
            asset->row_edges[row][lane] = SUP_NONE;
        }
    }
    for (uint32_t s = 0; s < all->count; s++) {
        berth at = p->berths[s];
        asset->longest_bundle = max_u(asset->longest_bundle, strand_length(all, s));
        for (uint32_t i = all->first[s], row = p->bundles[at.bundle].first_row + at.row;
             i < all->first[s + 1]; i++, row++) {
            asset->row_vertices[row][at.lane] = all->vertices[i];
            asset->row_edges[row][at.lane] = all->edges[i];
        }
    }
    return true;
}

bool sup_cook_bundles(sup_draft *draft, const sup_strands *all) {
    sup_pool *scratch = &draft->scratch;
    packing p = {all, SUP_TAKE(scratch, berth, all->count), SUP_TAKE(scratch, uint32_t, all->count),
                 .bundles = SUP_TAKE(scratch, sup_bundle, all->count),
                 SUP_TAKE(scratch, uint8_t, all->count)};
    uint64_t *taken = SUP_TAKE(scratch, uint64_t, draft->asset->vertex_count);
    if (scratch->failed)
        return false;
    for (uint32_t length = 0; length <= SUP_MAX_STRAND_VERTICES; length++)
        p.waiting[length] = SUP_NONE;
    color_strands(draft, all, taken);
    sup_keyed *order = draft->entries;
    for (uint32_t i = 0, end; i < all->count; i = end) {
        for (end = i + 1;
             end < all->count && order[end].key == order[i].key && order[i].key != SUP_NO_COLOR;)
            end++;
        pack_color(&p, order + i, end - i);
    }
    sup_soft_asset *asset = draft->asset;
    if (!fill_bundles(asset, &p) || !sup_cook_strand_waves(asset, p.colors))
        return false;
    offsets_of(asset->row_vertices, asset->row_count, asset->row_offsets);
    return true;
}
