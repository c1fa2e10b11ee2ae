// Lays the quads, the hinges and the triangles out in batches: as runs, or else by colour.
#include "cook/draft.h"
#include "core/colors.h"
#include <string.h>

enum { LEAST_RUN = 7 }; // items, below which their share of a batch with indices costs less

typedef struct items {
    uint32_t *corners;
    uint32_t count, corners_each;
    bool is_quads;
} items;

// The items of each batch in turn.
typedef struct plan {
    uint32_t count;
    uint32_t *sizes; // of each batch, plus IS_RUN
    uint32_t *order;
} plan;

enum { IS_RUN = 2 * SUP_LANES };

static void add(items *list, const uint32_t *corners) {
    uint32_t each = list->corners_each, *place = list->corners + (size_t)list->count++ * each;
    for (uint32_t k = 0; k < each; k++)
        place[k] = corners[k];
}

// From its lowest vertex, so that neighbours in a row are alike.
static void add_polygon(items *list, const uint32_t *corners) {
    uint32_t each = list->corners_each, lowest = 0, turned[4];
    for (uint32_t k = 1; k < each; k++)
        lowest = corners[k] < corners[lowest] ? k : lowest;
    for (uint32_t k = 0; k < each; k++)
        turned[k] = corners[lowest + k < each ? lowest + k : lowest + k - each];
    add(list, turned);
}

static void list_quads(const sup_draft *draft, items *list) {
    const sup_soft_asset *asset = draft->asset;
    for (uint32_t f = 0; f < asset->face_count; f++)
        if (asset->faces[f].corners[3] != SUP_NONE)
            add_polygon(list, asset->faces[f].corners);
}

// The far corner of a hinge on `side`. In a quad it is the corner next to `end`: with both of them
// in line with that end, the hinge feels bending across it and no twist.
static uint32_t wing_of(const sup_draft *draft, uint32_t side, uint32_t end) {
    uint32_t diagonal = draft->diagonal[side / 3];
    bool is_across = diagonal != SUP_NONE && diagonal != side &&
                     (side_from(draft, diagonal) == end || side_to(draft, diagonal) == end);
    return side_opposite(draft, is_across ? draft->ring[diagonal] : side);
}

// Where more than two triangles meet at an edge, each is hinged to the next.
static void list_hinges(const sup_draft *draft, items *list) {
    for (uint32_t side = 0; side < 3 * draft->triangle_count; side++) {
        if (draft->ring[side] <= side)
            continue;
        uint32_t low = min_u(side_from(draft, side), side_to(draft, side));
        uint32_t high = max_u(side_from(draft, side), side_to(draft, side));
        uint32_t one = wing_of(draft, side, low), other = wing_of(draft, draft->ring[side], low);
        bool is_diagonal = draft->diagonal[side / 3] == side;
        if (one != other)
            add(list, (uint32_t[]){is_diagonal ? high : low, is_diagonal ? low : high,
                                   min_u(one, other), max_u(one, other)});
    }
}

// Where more than four segments meet, each is joined to the next alone.
static void list_joints(const sup_draft *draft, items *list) {
    const sup_soft_asset *asset = draft->asset;
    for (uint32_t v = 0; v < asset->vertex_count; v++) {
        const uint32_t *around = asset->neighbors + asset->first_neighbor[v];
        uint32_t count = asset->first_neighbor[v + 1] - asset->first_neighbor[v];
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t j = i + 1; j < count && (count <= 4 || j == i + 1); j++)
                add(list, (uint32_t[]){around[i], v, around[j], v});
    }
}

static void list_segments(const sup_draft *draft, items *list) {
    for (uint32_t e = 0; draft->asset->is_lines && e < draft->asset->edge_count; e++)
        add(list, draft->asset->edges[e].ends);
}

static void list_triangles(const sup_draft *draft, bool closed, items *list) {
    for (uint32_t t = 0; t < draft->triangle_count; t++)
        if ((draft->corners[3 * t] < draft->asset->closed_vertex_count) == closed)
            add_polygon(list, draft->corners + 3 * t);
}

static void list_closed_triangles(const sup_draft *draft, items *list) {
    list_triangles(draft, true, list);
}

static void list_open_triangles(const sup_draft *draft, items *list) {
    list_triangles(draft, false, list);
}

static const uint32_t *corners_of_item(const items *list, uint32_t item) {
    return list->corners + (size_t)item * list->corners_each;
}

// Whether b is a with every corner moved on by the same number.
static bool are_alike(const items *list, const uint32_t *a, const uint32_t *b) {
    for (uint32_t k = 1; k < list->corners_each; k++)
        if (a[k] - a[0] != b[k] - b[0])
            return false;
    return true;
}

// As in a strip that is only a few quads wide. See SUP_HALF_RUN.
static bool is_too_narrow(const uint32_t *quad) {
    for (uint32_t k = 0; k < 16; k++) {
        uint32_t apart = quad[k / 4] - quad[k % 4];
        if (apart > 0 && apart < SUP_HALF_RUN && apart % 2 == 0)
            return true;
    }
    return false;
}

// How many of the entries fit in the run that the first begins.
static uint32_t run_size(const sup_draft *draft, const items *list, const sup_keyed *entries,
                         uint32_t count) {
    const uint32_t *first = corners_of_item(list, entries->item), *last = first;
    for (uint32_t k = 0; k < list->corners_each; k++)
        if (first[k] + SUP_LANES > draft->asset->vertex_count)
            return 0;
    if (list->is_quads && is_too_narrow(first))
        return 0;
    uint32_t size = 1;
    for (; size < count; size++) {
        const uint32_t *next = corners_of_item(list, entries[size].item);
        if (*next <= *last || *next >= *first + SUP_LANES || !are_alike(list, first, next))
            break;
        last = next;
    }
    return size;
}

// Puts the items that make runs at the start of `entries`, with the size of each run as the key of
// its first, and the rest after them. Returns how many are in runs.
static uint32_t find_runs(sup_draft *draft, const items *list) {
    sup_keyed *order = draft->entries;
    bool has_runs = draft->chart_count > 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t *corners = corners_of_item(list, i);
        uint32_t shape = 0;
        for (uint32_t k = 1; has_runs && k < list->corners_each; k++)
            shape = (shape + corners[k] - corners[0]) * 0x9E3779B1U;
        order[i] = (sup_keyed){(uint64_t)(shape >> 16) << 32 | *corners, i};
    }
    if (!has_runs)
        return 0;
    sup_sort(order, draft->spare, list->count);
    uint32_t in_runs = 0, left = 0;
    for (uint32_t i = 0; i < list->count;) {
        uint32_t size = run_size(draft, list, order + i, list->count - i);
        if (size < LEAST_RUN)
            draft->spare[left++] = order[i++];
        for (uint32_t k = 0; size >= LEAST_RUN && k < size; k++)
            order[in_runs++] = (sup_keyed){size, order[i++].item};
    }
    memcpy(order + in_runs, draft->spare, left * sizeof *order);
    return in_runs;
}

// Leaves them by colour, and within a colour by their place in memory.
static void color_items(sup_draft *draft, const items *list, sup_keyed *order, uint32_t count,
                        uint64_t *taken) {
    memset(taken, 0, draft->asset->vertex_count * sizeof *taken);
    for (uint32_t i = 0; i < count; i++)
        order[i].key = *corners_of_item(list, order[i].item);
    sup_sort(order, draft->spare, count);
    for (uint32_t i = 0; i < count; i++)
        order[i].key = take_color(taken, corners_of_item(list, order[i].item), list->corners_each);
    sup_sort(order, draft->spare, count);
}

static uint32_t batch_size(const sup_draft *draft, const items *list, uint32_t first,
                           uint32_t in_runs) {
    return first < in_runs ? (uint32_t)draft->entries[first].key
                           : group_size(draft->entries, first, list->count);
}

// Batches of all kinds are ordered by their place in memory, so one pass crosses the mesh once.
static bool make_plan(sup_draft *draft, const items *list, uint64_t *taken, plan *p) {
    uint32_t in_runs = find_runs(draft, list);
    color_items(draft, list, draft->entries + in_runs, list->count - in_runs, taken);
    for (uint32_t i = 0; i < list->count; i += batch_size(draft, list, i, in_runs))
        p->count++;
    sup_keyed *starts = SUP_TAKE(&draft->scratch, sup_keyed, p->count);
    if (!starts)
        return false;
    for (uint32_t i = 0, b = 0; i < list->count; i += batch_size(draft, list, i, in_runs))
        starts[b++] = (sup_keyed){*corners_of_item(list, draft->entries[i].item), i};
    sup_sort(starts, draft->spare, p->count);
    for (uint32_t b = 0, placed = 0; b < p->count; b++) {
        uint32_t first = starts[b].item, size = batch_size(draft, list, first, in_runs);
        p->sizes[b] = size + (first < in_runs ? IS_RUN : 0);
        for (uint32_t i = 0; i < size; i++)
            p->order[placed++] = draft->entries[first + i].item;
    }
    return true;
}

static bool is_run(const sup_draft *draft, const items *list, const uint32_t *members,
                   uint32_t size) {
    sup_keyed entries[SUP_LANES];
    for (uint32_t i = 0; i < size; i++)
        entries[i].item = members[i];
    return draft->chart_count > 0 && size >= LEAST_RUN &&
           run_size(draft, list, entries, size) == size;
}

// `taken` has the last batch to use each vertex, which is never 0.
static bool are_apart(const items *list, const uint32_t *members, uint32_t size, uint64_t *taken,
                      uint32_t batch) {
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t *corners = corners_of_item(list, members[i]);
        for (uint32_t k = 0; k < list->corners_each; k++)
            if (taken[corners[k]] == batch)
                return false;
        for (uint32_t k = 0; k < list->corners_each; k++)
            taken[corners[k]] = batch;
    }
    return true;
}

// Whether it has each item once, in batches whose lanes can work side by side.
static bool is_sound(const sup_draft *draft, const items *list, const plan *p, uint64_t *taken) {
    bool *is_placed = memset(draft->spare, 0, list->count * sizeof *is_placed);
    for (uint32_t i = 0; i < list->count; i++) {
        if (is_placed[p->order[i]])
            return false;
        is_placed[p->order[i]] = true;
    }
    memset(taken, 0, draft->asset->vertex_count * sizeof *taken);
    uint32_t placed = 0;
    for (uint32_t b = 0; b < p->count; b++) {
        uint32_t size = p->sizes[b] % IS_RUN;
        if (size == 0 || size > min_u(SUP_LANES, list->count - placed) ||
            !(p->sizes[b] >= IS_RUN ? is_run(draft, list, p->order + placed, size)
                                    : are_apart(list, p->order + placed, size, taken, b + 1)))
            return false;
        placed += size;
    }
    return placed == list->count;
}

static bool find_plan(sup_draft *draft, const items *list, uint64_t *taken, plan *p) {
    sup_notes *notes = draft->notes;
    p->count = 0;
    return list->count == 0 ||
           ((is_recalling(notes) || make_plan(draft, list, taken, p)) &&
            sup_note(notes, &p->count, 1, list->count + 1) &&
            sup_note(notes, p->sizes, p->count, 2 * IS_RUN) &&
            sup_note(notes, p->order, list->count, list->count) &&
            (!is_recalling(notes) || is_sound(draft, list, p, taken) || refuse(notes)));
}

static bool lay_out(sup_soft_asset *asset, const items *list, const plan *p, sup_batches *batches) {
    bool has_runs = false;
    for (uint32_t b = 0; b < p->count; b++)
        has_runs |= p->sizes[b] >= IS_RUN;
    batches->count = p->count;
    size_t rows = (size_t)p->count * list->corners_each;
    batches->corners = sup_pool_take_scratch(&asset->pool, rows, sizeof(sup_indices));
    batches->offsets = sup_pool_take_scratch(&asset->pool, rows, sizeof(sup_indices));
    batches->runs = has_runs ? SUP_TAKE(&asset->pool, uint32_t, rows) : NULL;
    if (asset->pool.failed)
        return false;
    const uint32_t *members = p->order;
    for (size_t b = 0, row = 0; b < p->count; members += p->sizes[b++] % IS_RUN) {
        const uint32_t *start = corners_of_item(list, *members);
        bool in_run = p->sizes[b] >= IS_RUN;
        for (uint32_t k = 0; k < list->corners_each; k++) {
            if (has_runs)
                batches->runs[row + k] = in_run ? start[k] : SUP_NONE;
            for (uint32_t lane = 0, idle = asset->vertex_count; lane < SUP_LANES; lane++)
                batches->corners[row + k][lane] = idle;
        }
        for (uint32_t i = 0, size = p->sizes[b] % IS_RUN; i < size; i++) {
            const uint32_t *corners = corners_of_item(list, members[i]);
            uint32_t lane = in_run ? lane_in_run(*corners - *start) : i;
            for (uint32_t k = 0, each = list->corners_each; k < each; k++)
                batches->corners[row + k][lane] = corners[k];
        }
        row += list->corners_each;
    }
    return true;
}

bool sup_cook_batches(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    const struct {
        void (*list)(const sup_draft *, items *);
        uint32_t corners_each;
        sup_batches *batches;
    } kinds[] = {{list_quads, 4, &asset->angles[SUP_SHEAR]},
                 {list_segments, 2, &asset->segments},
                 {asset->is_lines ? list_joints : list_hinges, 4, &asset->angles[SUP_BEND]},
                 {list_closed_triangles, 3, &asset->closed_triangles},
                 {list_open_triangles, 3, &asset->open_triangles}};
    size_t most = (size_t)3 * max_u(draft->triangle_count, draft->mesh->face_count);
    uint32_t *corners = sup_pool_take_scratch(&draft->scratch, most, 4 * sizeof *corners);
    plan p = {0, sup_pool_take_scratch(&draft->scratch, most, sizeof *p.sizes),
              sup_pool_take_scratch(&draft->scratch, most, sizeof *p.order)};
    uint64_t *taken = SUP_TAKE(&draft->scratch, uint64_t, asset->vertex_count);
    if (draft->scratch.failed)
        return false;
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        items list = {corners, 0, kinds[k].corners_each, kinds[k].list == list_quads};
        sup_batches *batches = kinds[k].batches;
        kinds[k].list(draft, &list);
        if (!find_plan(draft, &list, taken, &p) || !lay_out(asset, &list, &p, batches) ||
            !sup_cook_batch_waves(asset, batches, list.corners_each, taken))
            return false;
        offsets_of(batches->corners, (size_t)batches->count * list.corners_each, batches->offsets);
    }
    return true;
}
