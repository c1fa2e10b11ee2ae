#include "io/model/depths.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/coincident.h"
#include <stdlib.h>

typedef struct link {
    uint32_t to, next; // `next` counts from 1, and 0 ends a vertex's list
} link;

typedef struct graph {
    uint32_t *first; // for each vertex, as `next`
    link *links;
    size_t link_count;
} graph;

static sup_vec3 place_of(const io_mesh *mesh, uint32_t vertex) {
    return v3_load(mesh->positions + 3 * (size_t)vertex);
}

static void normalise(float *depths, uint32_t count) {
    float farthest = 1e-30F;
    for (uint32_t v = 0; v < count; v++)
        farthest = isinf(depths[v]) ? farthest : max_f(farthest, depths[v]);
    for (uint32_t v = 0; v < count; v++)
        depths[v] = min_f(depths[v] / farthest, 1);
}

void io_depths_from(const io_mesh *mesh, sup_vec3 point, float *depths) {
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        depths[v] = v3_distance(place_of(mesh, v), point);
    normalise(depths, mesh->vertex_count);
}

static void join(graph *g, uint32_t a, uint32_t b) {
    const uint32_t ends[] = {a, b};
    for (int i = 0; i < 2; i++) {
        *IO_APPEND(g->links, g->link_count) = (link){ends[1 - i], g->first[ends[i]]};
        g->first[ends[i]] = (uint32_t)g->link_count;
    }
}

static void join_coincident(graph *g, const io_mesh *mesh) {
    io_place *places = IO_ALLOCATE(io_place, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        sup_vec3 at = place_of(mesh, v);
        places[v] = (io_place){{at.x, at.y, at.z}, 0, v};
    }
    io_sort_places(places, mesh->vertex_count);
    for (size_t first = 0, end = 0; first < mesh->vertex_count; first = end) {
        end = io_place_run_end(places, mesh->vertex_count, first);
        for (size_t i = first + 1; i < end; i++)
            join(g, places[first].vertex, places[i].vertex);
    }
    free(places);
}

static graph make_graph(const io_mesh *mesh) {
    graph g = {.first = IO_ALLOCATE(uint32_t, mesh->vertex_count)};
    const uint32_t *corners = mesh->corners;
    for (uint32_t face = 0; face < mesh->face_count; corners += mesh->face_sizes[face++]) {
        uint32_t size = mesh->face_sizes[face];
        for (uint32_t i = 0; i < size; i++)
            join(&g, corners[i], corners[(i + 1) % size]);
        for (uint32_t i = 0; size == 4 && i < 2; i++)
            join(&g, corners[i], corners[i + 2]);
    }
    for (size_t i = 0; i < mesh->line_count; i++)
        join(&g, mesh->lines[2 * i], mesh->lines[2 * i + 1]);
    join_coincident(&g, mesh);
    return g;
}

// Bellman and Ford's search with a queue, which holds each vertex at most once.
void io_depths_along(const io_mesh *mesh, const bool *is_pinned, float *depths) {
    uint32_t count = mesh->vertex_count, *queue = IO_ALLOCATE(uint32_t, count);
    bool *is_queued = IO_ALLOCATE(bool, count);
    graph g = make_graph(mesh);
    size_t end = 0;
    for (uint32_t v = 0; v < count; v++) {
        depths[v] = is_pinned[v] ? 0 : INFINITY;
        is_queued[v] = is_pinned[v];
        if (is_pinned[v])
            queue[end++] = v;
    }
    for (size_t at = 0; at < end; at++) {
        uint32_t from = queue[at % count];
        is_queued[from] = false;
        for (uint32_t i = g.first[from]; g.links && i; i = g.links[i - 1].next) {
            uint32_t to = g.links[i - 1].to;
            float depth = depths[from] + v3_distance(place_of(mesh, from), place_of(mesh, to));
            if (depth >= depths[to])
                continue;
            depths[to] = depth;
            if (!is_queued[to])
                queue[end++ % count] = to;
            is_queued[to] = true;
        }
    }
    normalise(depths, count);
    free(g.first);
    free(g.links);
    free(is_queued);
    free(queue);
}
