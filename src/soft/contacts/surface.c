// Lists a body's parts, and sorts them so that each node holds some that are near at rest.
#include "soft/contacts/surface.h"

#include "soft/contacts/rings.h"
#include "soft/tear/tearing.h"

typedef struct item {
    float center[3];
    uint32_t id;
} item;

static uint32_t nodes_for(uint32_t count) {
    return (count + SUP_LANES - 1) / SUP_LANES;
}

static void take_tree(sup_pool *pool, uint32_t corners_each, uint32_t room, sup_part_tree *tree) {
    uint32_t nodes = max_u(nodes_for(room), 1);
    tree->corners_each = corners_each;
    tree->node_room = nodes;
    tree->parts.corners = SUP_TAKE(pool, sup_indices, (size_t)nodes * corners_each);
    for (int level = 0; level == 0 || nodes > 1; level++) {
        nodes = level > 0 ? nodes_for(nodes) : nodes;
        tree->levels[level] = SUP_TAKE(pool, sup_boxes, nodes);
    }
}

bool sup_surface_make(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    sup_surface *surface = body->surface = SUP_TAKE(&body->pool, sup_surface, 1);
    if (!surface)
        return false;
    uint32_t edges = body->room.edges + asset->info.quads;
    const uint32_t rooms[] = {body->room.vertices, edges, asset->face_count + asset->info.quads};
    for (uint32_t kind = 0; kind < SUP_PART_KINDS; kind++)
        take_tree(&body->pool, kind + 1, rooms[kind], &surface->trees[kind]);
    if (!asset->is_lines)
        surface->trees[SUP_EDGES].sticks = SUP_TAKE(&body->pool, sup_sticks, nodes_for(edges));
    surface->is_crossed = SUP_TAKE(&body->pool, bool, edges);
    surface->wings = sup_pool_take(&body->pool, edges, sizeof *surface->wings);
    surface->wings_by_id = sup_pool_take(&body->pool, edges, sizeof *surface->wings);
    for (uint32_t e = 0; e < asset->edge_count; e++) {
        const uint32_t *ends = asset->edges[e].ends;
        surface->longest_edge =
            max_f(surface->longest_edge,
                  v3_distance(asset->positions[ends[0]], asset->positions[ends[1]]));
    }
    return !body->pool.failed && (!body->def.self_collision || sup_rings_make(body));
}

// Edges are followed by the diagonals, and triangles by the second halves, of all faces in turn.
// Returns false for those of a face that is not a quad.
static bool corners_of(const sup_soft_asset *asset, uint32_t kind, uint32_t id, uint32_t *corners) {
    uint32_t first = kind == SUP_EDGES ? asset->edge_count : asset->face_count;
    if (kind == SUP_VERTICES) {
        corners[0] = id;
        return true;
    }
    const uint32_t *given = kind == SUP_EDGES && id < first
                                ? asset->edges[id].ends
                                : asset->faces[id < first ? id : id - first].corners;
    for (uint32_t k = 0; k <= kind; k++)
        corners[k] = given[id < first || k == 0 ? k : k + 1];
    return id < first || given[3] != SUP_NONE;
}

// Puts the `split` lowest along the axis first (Hoare).
static void select_lowest(item *items, int64_t count, int64_t split, int axis) {
    for (int64_t low = 0, high = count - 1; low < high;) {
        float pivot = items[split].center[axis];
        int64_t i = low, j = high;
        while (i <= j) {
            while (items[i].center[axis] < pivot)
                i++;
            while (pivot < items[j].center[axis])
                j--;
            if (i <= j) {
                item swapped = items[i];
                items[i++] = items[j];
                items[j--] = swapped;
            }
        }
        low = j < split ? i : low;
        high = split < i ? j : high;
    }
}

// Halves them along their longest side, between whole nodes of the highest level that they fill.
static void sort_items(item *items, uint32_t count) {
    if (count <= SUP_LANES)
        return;
    sup_vec3 low = v3_load(items->center), high = low;
    for (uint32_t i = 0; i < count; i++) {
        low = v3_min(low, v3_load(items[i].center));
        high = v3_max(high, v3_load(items[i].center));
    }
    sup_vec3 size = v3_sub(high, low);
    uint32_t unit = SUP_LANES;
    while ((uint64_t)unit * SUP_LANES < count)
        unit *= SUP_LANES;
    uint32_t split = (count + unit - 1) / unit / 2 * unit;
    select_lowest(items, count, split, size.x == v3_largest(size) ? 0 : size.y >= size.z ? 1 : 2);
    sort_items(items, split);
    sort_items(items + split, count - split);
}

static void find_wings(const sup_soft_asset *asset, uint32_t (*wings)[2]) {
    for (uint32_t e = 0; e < asset->edge_count; e++)
        wings[e][0] = wings[e][1] = SUP_NONE;
    for (uint32_t f = 0; f < asset->face_count; f++) {
        const sup_face *face = &asset->faces[f];
        static const int far_corners[2][4] = {{2, 0, 1}, {2, 0, 0, 2}};
        bool is_quad = face->corners[3] != SUP_NONE;
        for (int k = 0; k < 3 + is_quad; k++)
            wings[face->edges[k]][wings[face->edges[k]][0] != SUP_NONE] =
                face->corners[far_corners[is_quad][k]];
    }
}

static void sort_tree(const sup_soft_asset *asset, sup_surface *surface, uint32_t kind) {
    sup_part_tree *tree = &surface->trees[kind];
    item *items = (item *)(void *)tree->levels[0]; // the boxes are yet to be filled
    const uint32_t ids[] = {asset->vertex_count, asset->edge_count + asset->face_count,
                            2 * asset->face_count};
    uint32_t count = 0, corners[3];
    for (uint32_t id = 0; id < ids[kind]; id++) {
        if (!corners_of(asset, kind, id, corners))
            continue;
        sup_vec3 sum = {0, 0, 0};
        for (uint32_t k = 0; k <= kind; k++)
            sum = v3_add(sum, asset->positions[corners[k]]);
        items[count++] = (item){{sum.x, sum.y, sum.z}, id};
    }
    sort_items(items, count);
    tree->part_count = count;
    tree->parts.count = nodes_for(count);
    tree->depth = count > 0;
    for (uint32_t nodes = tree->parts.count; nodes > 1; nodes = nodes_for(nodes))
        tree->depth++;
    for (uint32_t i = 0; i < SUP_LANES * tree->parts.count; i++) {
        if (i < count)
            corners_of(asset, kind, items[i].id, corners);
        for (uint32_t k = 0; k <= kind; k++)
            tree->parts.corners[(size_t)(i / SUP_LANES) * (kind + 1) + k][i % SUP_LANES] =
                i < count ? corners[k] : asset->vertex_count;
    }
    for (uint32_t i = 0; kind == SUP_EDGES && i < count; i++) {
        uint32_t id = items[i].id;
        for (int k = 0; k < 2; k++)
            surface->wings[i][k] = id < asset->edge_count
                                       ? surface->wings_by_id[id][k]
                                       : asset->faces[id - asset->edge_count].corners[1 + 2 * k];
    }
}

void sup_surface_sort(sup_live_body *body) {
    sup_surface *surface = body->surface;
    uint32_t version = 1 + sup_tearing_topology(body).version;
    if (surface->sorted_for == version)
        return;
    surface->sorted_for = version;
    find_wings(body->asset, surface->wings_by_id);
    for (uint32_t kind = 0; kind < SUP_PART_KINDS; kind++)
        sort_tree(body->asset, surface, kind);
    if (surface->rings)
        sup_rings_list(body);
}
