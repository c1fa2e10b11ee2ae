// Finds the parts and which of them hold a volume, and numbers the vertices: closed parts first,
// and within a part by rows of quads or along a Morton curve, so that neighbours are near in
// memory.
#include "cook/draft.h"
#include "core/nearest.h"

// Kept at the vertex that stands for the part.
typedef struct part {
    double area, volume;
    bool used, leaks;
} part;

static uint32_t root_of(uint32_t *parent, uint32_t vertex) {
    while (parent[vertex] != vertex)
        vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
}

static void join_parts(const sup_draft *draft, uint32_t *parent, part *parts) {
    uint32_t corners_each = draft->asset->is_lines ? 2 : 3;
    for (uint32_t v = 0; v < draft->mesh->vertex_count; v++)
        parent[v] = v;
    for (uint32_t first = 0; first < draft->corner_count; first += corners_each) {
        uint32_t root = root_of(parent, draft->corners[first]);
        for (uint32_t k = 0; k < corners_each; k++) {
            uint32_t vertex = draft->corners[first + k];
            parts[vertex].used = true;
            if (parent[vertex] == root)
                continue;
            uint32_t other = root_of(parent, vertex);
            parent[max_u(root, other)] = min_u(root, other);
            root = min_u(root, other);
        }
    }
}

// Visits each edge once, from the side at which its ring turns back.
static void measure_edge(const sup_draft *draft, uint32_t last, part *owner) {
    sup_soft_asset_info *info = &draft->asset->info;
    int sides = 0, balance = 0;
    for (uint32_t side = draft->ring[last];; side = draft->ring[side]) {
        sides++;
        balance += side_from(draft, side) < side_to(draft, side) ? 1 : -1;
        if (side == last)
            break;
    }
    owner->leaks = owner->leaks || balance != 0;
    info->non_manifold_edges += sides > 2;
    info->boundary_edges += sides == 1;
    if (sides == 1)
        info->boundary_length += v3_distance(draft->positions[side_from(draft, last)],
                                             draft->positions[side_to(draft, last)]);
}

static void measure_parts(const sup_draft *draft, uint32_t *parent, part *parts) {
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        const uint32_t *corners = draft->corners + 3 * t;
        uint32_t root = root_of(parent, corners[0]);
        sup_vec3 normal = draft_normal(draft, corners);
        sup_vec3 from_root = v3_sub(draft->positions[corners[0]], draft->positions[root]);
        parts[root].area += v3_length(normal) / 2;
        parts[root].volume += v3_dot(normal, from_root) / 6;
        for (uint32_t side = 3 * t; side < 3 * t + 3; side++)
            if (draft->ring[side] <= side)
                measure_edge(draft, side, &parts[root]);
    }
}

// A card with a face on each side has no hole, and no inside either.
static bool is_closed(const part *whole) {
    return !whole->leaks && fabs(whole->volume) > 1e-5 * whole->area * sqrt(whole->area);
}

// Leaves the used vertices in `entries`, by their places on a chart or else in space.
static bool sort_by_place(sup_draft *draft, const part *parts, sup_vec3 low, sup_vec3 high) {
    const uint64_t *charted = sup_cook_charts(draft);
    if (!charted)
        return false;
    float to_fraction = 1 / max_f(v3_largest(v3_sub(high, low)), 1e-30F);
    for (uint32_t v = 0, count = 0; v < draft->mesh->vertex_count; v++) {
        if (!parts[v].used)
            continue;
        uint64_t key = charted[v];
        if (key == SUP_UNCHARTED)
            key |= sup_morton_code(v3_scale(v3_sub(draft->positions[v], low), to_fraction));
        draft->entries[count++] = (sup_keyed){key, v};
    }
    sup_sort(draft->entries, draft->spare, draft->asset->vertex_count);
    return true;
}

// Leaves the used vertices in `entries`, in their new order.
static bool sort_vertices(sup_draft *draft, uint32_t *parent, part *parts) {
    sup_soft_asset *asset = draft->asset;
    sup_keyed *order = draft->entries;
    sup_vec3 low = draft->positions[draft->corners[0]], high = low;
    for (uint32_t v = 0; v < draft->mesh->vertex_count; v++) {
        if (parts[v].used) {
            low = v3_min(low, draft->positions[v]);
            high = v3_max(high, draft->positions[v]);
        }
    }
    asset->center = v3_lerp(low, high, 0.5F);
    uint32_t count = asset->vertex_count;
    if ((!is_recalling(draft->notes) && !sort_by_place(draft, parts, low, high)) ||
        !sup_note(draft->notes, &draft->chart_count, 1, draft->triangle_count / 2 + 1) ||
        !sup_note_strided(draft->notes, &order->item, sizeof *order, count,
                          draft->mesh->vertex_count))
        return false;
    for (sup_keyed *entry = order; entry < order + count; entry++) {
        if (!parts[entry->item].used)
            return refuse(draft->notes);
        parts[entry->item].used = false; // so that none comes twice
        uint32_t root = root_of(parent, entry->item);
        entry->key = root | (uint64_t)!is_closed(&parts[root]) << 32;
    }
    sup_sort(order, draft->spare, count);
    return true;
}

static void count_parts(sup_draft *draft, const uint32_t *parent, const part *parts) {
    sup_soft_asset_info *info = &draft->asset->info;
    double area = 0, volume = 0;
    for (uint32_t v = 0; v < draft->mesh->vertex_count; v++) {
        info->vertices += parts[v].used;
        if (!parts[v].used || parent[v] != v)
            continue;
        info->parts++;
        info->closed_parts += is_closed(&parts[v]);
        area += parts[v].area;
        volume += is_closed(&parts[v]) ? fabs(parts[v].volume) : 0;
    }
    info->closed = info->closed_parts == info->parts;
    info->area = (float)area;
    info->volume = (float)volume;
}

static void renumber(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    const sup_keyed *order = draft->entries;
    uint32_t *number = asset->vertex_of_input;
    for (uint32_t v = 0; v < draft->mesh->vertex_count; v++)
        number[v] = SUP_NONE;
    for (uint32_t v = 0, begin = 0, closed = 0; v < asset->vertex_count; v++) {
        number[order[v].item] = v;
        asset->input_of_vertex[v] = order[v].item;
        asset->positions[v] = draft->positions[order[v].item];
        bool ends_part = v + 1 == asset->vertex_count || order[v + 1].key != order[v].key;
        if (ends_part && closed < asset->info.closed_parts) {
            asset->closed_parts[closed++] = (sup_span){begin, v + 1};
            asset->closed_vertex_count = begin = v + 1;
        }
    }
    for (uint32_t v = 0; v < draft->mesh->vertex_count; v++)
        number[v] = number[draft->welded[v]];
    for (uint32_t side = 0; side < draft->corner_count; side++)
        draft->corners[side] = number[draft->corners[side]];
    draft->positions = asset->positions;
}

bool sup_cook_number_vertices(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    uint32_t *parent = SUP_TAKE(&draft->scratch, uint32_t, draft->mesh->vertex_count);
    part *parts = SUP_TAKE(&draft->scratch, part, draft->mesh->vertex_count);
    if (draft->scratch.failed)
        return false;
    join_parts(draft, parent, parts);
    measure_parts(draft, parent, parts);
    count_parts(draft, parent, parts);
    asset->vertex_count = asset->info.vertices;
    if (!sort_vertices(draft, parent, parts))
        return false;
    asset->padded_count =
        round_up(asset->vertex_count + (asset_is_large(asset) ? SUP_MOST_SHARES : 1), SUP_LANES);
    asset->positions = SUP_TAKE(&asset->pool, sup_vec3, asset->vertex_count);
    asset->closed_parts = SUP_TAKE(&asset->pool, sup_span, asset->info.closed_parts);
    asset->input_of_vertex = SUP_TAKE(&asset->pool, uint32_t, asset->vertex_count);
    asset->vertex_of_input = SUP_TAKE(&asset->pool, uint32_t, draft->mesh->vertex_count);
    if (asset->pool.failed)
        return false;
    renumber(draft);
    return true;
}
