// Dijkstra's algorithm from all the pins at once, with two labels a vertex.
#include "soft/paths.h"

#include "core/math.h"
#include <string.h>

typedef struct visit {
    float distance;
    uint32_t vertex, parent;
} visit;

typedef struct sup_path_search {
    const sup_soft_asset *asset;
    sup_paths *paths;
    visit *heap; // binary, nearest first
    uint32_t heap_count;
    uint32_t *group; // of a vertex's first path: one of the pinned vertices that edges join
    uint8_t *found;  // paths, for each vertex
} sup_path_search;

sup_path_search *sup_path_search_make(uint32_t vertex_count, uint32_t edge_count,
                                      sup_pool *scratch) {
    sup_path_search made = {0};
    made.heap = SUP_TAKE(scratch, visit, (size_t)2 * SUP_PATHS_EACH * edge_count + 1);
    made.group = SUP_TAKE(scratch, uint32_t, vertex_count);
    made.found = SUP_TAKE(scratch, uint8_t, vertex_count);
    return sup_pool_copy(scratch, &made, 1, sizeof made);
}

static void push(sup_path_search *search, visit next) {
    visit *heap = search->heap;
    uint32_t place = search->heap_count++;
    for (; place > 0 && next.distance < heap[(place - 1) / 2].distance; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = next;
}

static visit pop(sup_path_search *search) {
    uint32_t count = --search->heap_count, place = 0;
    visit *heap = search->heap, nearest = heap[0], last = heap[count];
    for (uint32_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && heap[child + 1].distance < heap[child].distance;
        if (last.distance <= heap[child].distance)
            break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return nearest;
}

static void flood_group(sup_path_search *search, uint32_t seed) {
    const sup_soft_asset *asset = search->asset;
    search->group[seed] = seed;
    push(search, (visit){.vertex = seed});
    while (search->heap_count > 0) {
        uint32_t from = pop(search).vertex;
        for (uint32_t n = asset->first_neighbor[from]; n < asset->first_neighbor[from + 1]; n++) {
            if (search->group[asset->neighbors[n]] != SUP_NONE)
                continue;
            search->group[asset->neighbors[n]] = seed;
            push(search, (visit){.vertex = asset->neighbors[n]});
        }
    }
}

static uint32_t group_of(const sup_path_search *search, uint32_t path) {
    return search->group[search->paths->by_distance[search->paths->pin[path]]];
}

static bool wants(const sup_path_search *search, uint32_t vertex, uint32_t group) {
    return search->found[vertex] == 0 ||
           (search->found[vertex] < SUP_PATHS_EACH && search->group[vertex] != group);
}

static void extend(sup_path_search *search, uint32_t path, float distance) {
    const sup_soft_asset *asset = search->asset;
    uint32_t from = path % asset->padded_count;
    for (uint32_t n = asset->first_neighbor[from]; n < asset->first_neighbor[from + 1]; n++) {
        uint32_t to = asset->neighbors[n];
        float length = v3_distance(asset->positions[from], asset->positions[to]);
        if (wants(search, to, group_of(search, path)))
            push(search, (visit){distance + length, to, path});
    }
}

static void start_at_pins(sup_path_search *search) {
    sup_paths *paths = search->paths;
    for (uint32_t path = 0; path < SUP_PATHS_EACH * search->asset->padded_count; path++)
        paths->pin[path] = 0;
    for (uint32_t i = 0; i < paths->pin_count; i++) {
        uint32_t v = paths->by_distance[i];
        paths->pin[v] = i;
        paths->parent[v] = v;
        search->found[v] = SUP_PATHS_EACH;
        search->group[v] = SUP_NONE;
    }
    for (uint32_t i = 0; i < paths->pin_count; i++)
        if (search->group[paths->by_distance[i]] == SUP_NONE)
            flood_group(search, paths->by_distance[i]);
    for (uint32_t i = 0; i < paths->pin_count; i++)
        extend(search, paths->by_distance[i], 0);
}

void sup_paths_find(sup_path_search *search, const sup_soft_asset *asset, sup_paths *paths) {
    memset(search->found, 0, asset->vertex_count * sizeof *search->found);
    memset(search->group, 0, asset->vertex_count * sizeof *search->group);
    search->asset = asset;
    search->paths = paths;
    paths->count = paths->pin_count;
    paths->layers = 0;
    start_at_pins(search);
    while (search->heap_count > 0) {
        visit next = pop(search);
        uint32_t group = group_of(search, next.parent), layer = search->found[next.vertex];
        if (!wants(search, next.vertex, group))
            continue;
        uint32_t path = layer * search->asset->padded_count + next.vertex;
        search->found[next.vertex]++;
        search->group[next.vertex] = group;
        paths->layers = max_u(paths->layers, layer + 1);
        paths->by_distance[paths->count++] = path;
        paths->parent[path] = next.parent;
        paths->pin[path] = paths->pin[next.parent];
        extend(search, path, next.distance);
    }
}
