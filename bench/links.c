#include "links.h"

#include <stdlib.h>
#include <string.h>

// A side of a quad or a triangle. `beyond` holds the corner that follows on from each end.
typedef struct side {
    uint32_t ends[2];
    uint32_t beyond[2];
} side;

static uint32_t source_of(const io_mesh *mesh, uint32_t vertex) {
    return vertex < mesh->source_count ? vertex : mesh->copied_from[vertex - mesh->source_count];
}

// Also orders sides, which start with their ends.
static int compare_ends(const void *left, const void *right) {
    const uint32_t *a = left, *b = right;
    int end = a[0] == b[0];
    return (a[end] > b[end]) - (a[end] < b[end]);
}

static void add_link(bench_links *links, uint32_t a, uint32_t b) {
    uint32_t *ends = links->ends[links->count++];
    ends[0] = a < b ? a : b;
    ends[1] = a < b ? b : a;
}

static void sort_without_repeats(bench_links *links) {
    qsort(links->ends, links->count, sizeof *links->ends, compare_ends);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < links->count; i++)
        if (kept == 0 || compare_ends(links->ends[kept - 1], links->ends[i]))
            memmove(links->ends[kept++], links->ends[i], sizeof *links->ends);
    links->count = kept;
}

// Each link takes the first colour that neither end has. The last takes what is left over.
static void colour(bench_links *links, uint32_t vertex_count, io_arena *arena) {
    uint64_t *taken = IO_ALLOCATE(uint64_t, vertex_count);
    links->colours = IO_ARENA_NEW(arena, uint8_t, links->count);
    for (uint32_t i = 0; i < links->count; i++) {
        uint64_t *a = &taken[links->ends[i][0]], *b = &taken[links->ends[i][1]];
        uint8_t first = 0;
        while (first < 63 && ((*a | *b) >> first & 1))
            first++;
        *a |= 1ULL << first;
        *b |= 1ULL << first;
        links->colours[i] = first;
        if (first >= links->colour_count)
            links->colour_count = first + 1U;
    }
    free(taken);
}

static void link_faces(const io_mesh *mesh, bench_body *body, side *sides, size_t *count) {
    const uint32_t *corners = mesh->corners;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t size = mesh->face_sizes[face];
        for (uint32_t i = 0; i < size; i++) {
            uint32_t v[4];
            for (uint32_t k = 0; k < 4; k++)
                v[k] = source_of(mesh, corners[(i + k) % size]);
            add_link(&body->edges, v[0], v[1]);
            if (size == 4)
                add_link(&body->shear, v[0], v[2]);
            else if (size == 3)
                v[3] = v[2];
            else
                continue;
            sides[(*count)++] = v[0] < v[1] ? (side){{v[0], v[1]}, {v[3], v[2]}}
                                            : (side){{v[1], v[0]}, {v[2], v[3]}};
        }
        corners += size;
    }
}

void bench_link_body(const io_mesh *mesh, io_arena *arena, bench_body *body) {
    body->vertex_count = mesh->source_count;
    body->triangle_count = mesh->triangle_count;
    body->triangles =
        io_arena_copy(arena, mesh->triangles, mesh->triangle_count, sizeof *body->triangles);
    for (uint32_t t = 0; t < body->triangle_count; t++)
        for (int k = 0; k < 3; k++)
            body->triangles[t][k] = source_of(mesh, body->triangles[t][k]);

    // No kind of link outnumbers the corners.
    size_t corner_count = io_mesh_corner_count(mesh), side_count = 0;
    bench_links *kinds[] = {&body->edges, &body->shear, &body->bend};
    for (int k = 0; k < 3; k++)
        *kinds[k] = (bench_links){
            .ends = io_arena_adopt(arena, io_allocate(corner_count, sizeof *kinds[k]->ends))};

    side *sides = IO_ALLOCATE(side, corner_count);
    link_faces(mesh, body, sides, &side_count);
    qsort(sides, side_count, sizeof *sides, compare_ends);
    for (size_t i = 0; i + 1 < side_count; i++) {
        if (compare_ends(&sides[i], &sides[i + 1]))
            continue;
        for (int end = 0; end < 2; end++)
            add_link(&body->bend, sides[i].beyond[end], sides[i + 1].beyond[end]);
        i++;
    }
    free(sides);
    for (int k = 0; k < 3; k++)
        sort_without_repeats(kinds[k]);
    body->closed = corner_count == 2 * (size_t)body->edges.count;
    if (body->closed && body->shear.count == 0)
        body->bend.count = 0; // a closed mesh of triangles is rigid without them
    for (int k = 0; k < 3; k++)
        colour(kinds[k], body->vertex_count, arena);
}
