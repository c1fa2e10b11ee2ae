// Colours the quads, the hinges and the triangles, and lays them out in batches.
#include "cook/draft.h"
#include "core/colors.h"
#include <string.h>

typedef struct items {
    uint32_t *corners;
    uint32_t count, corners_each;
} items;

static void add(items *list, const uint32_t *corners) {
    memcpy(list->corners + (size_t)list->count++ * list->corners_each, corners,
           list->corners_each * sizeof *corners);
}

static void list_quads(const sup_draft *draft, items *list) {
    const sup_soft_asset *asset = draft->asset;
    for (uint32_t f = 0; f < asset->face_count; f++)
        if (asset->faces[f].corners[3] != SUP_NONE)
            add(list, asset->faces[f].corners);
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
            add(list, (uint32_t[]){is_diagonal ? high : low, is_diagonal ? low : high, one, other});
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
            add(list, draft->corners + 3 * t);
}

static void list_closed_triangles(const sup_draft *draft, items *list) {
    list_triangles(draft, true, list);
}

static void list_open_triangles(const sup_draft *draft, items *list) {
    list_triangles(draft, false, list);
}

// Leaves the items in `entries` by colour, and within a colour by their place in memory.
static void color_items(sup_draft *draft, const items *list, uint64_t *taken) {
    sup_keyed *order = draft->entries;
    memset(taken, 0, draft->asset->vertex_count * sizeof *taken);
    for (uint32_t i = 0; i < list->count; i++)
        order[i] = (sup_keyed){list->corners[(size_t)i * list->corners_each], i};
    sup_sort(order, draft->spare, list->count);
    for (uint32_t i = 0; i < list->count; i++)
        order[i].key = take_color(taken, list->corners + (size_t)order[i].item * list->corners_each,
                                  list->corners_each);
    sup_sort(order, draft->spare, list->count);
}

static void fill_batch(const items *list, const sup_keyed *members, uint32_t size, uint32_t unused,
                       sup_indices *rows) {
    for (uint32_t k = 0; k < list->corners_each; k++)
        for (uint32_t lane = 0; lane < SUP_LANES; lane++)
            rows[k][lane] = lane < size
                                ? list->corners[(size_t)members[lane].item * list->corners_each + k]
                                : unused;
}

// Batches of all colours are ordered by their place in memory, so one pass crosses the mesh once.
static bool lay_out(sup_draft *draft, const items *list, sup_batches *batches) {
    sup_soft_asset *asset = draft->asset;
    const sup_keyed *order = draft->entries;
    for (uint32_t i = 0; i < list->count; i += group_size(order, i, list->count))
        batches->count++;
    sup_keyed *starts = SUP_TAKE(&draft->scratch, sup_keyed, batches->count);
    batches->corners =
        SUP_TAKE(&asset->pool, sup_indices, (size_t)batches->count * list->corners_each);
    if (!starts || !batches->corners)
        return false;
    for (uint32_t i = 0, b = 0; i < list->count; i += group_size(order, i, list->count))
        starts[b++] = (sup_keyed){list->corners[(size_t)order[i].item * list->corners_each], i};
    sup_sort(starts, draft->spare, batches->count);
    for (size_t b = 0; b < batches->count; b++)
        fill_batch(list, order + starts[b].item, group_size(order, starts[b].item, list->count),
                   asset->vertex_count, batches->corners + b * list->corners_each);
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
    uint32_t *corners =
        SUP_TAKE(&draft->scratch, uint32_t,
                 (size_t)12 * max_u(draft->triangle_count, draft->mesh->face_count));
    uint64_t *taken = SUP_TAKE(&draft->scratch, uint64_t, asset->vertex_count);
    if (draft->scratch.failed)
        return false;
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        items list = {corners, 0, kinds[k].corners_each};
        kinds[k].list(draft, &list);
        color_items(draft, &list, taken);
        if (!lay_out(draft, &list, kinds[k].batches))
            return false;
    }
    return true;
}
