#include "io/model/wireframe.h"

#include <stdlib.h>
#include <string.h>

static int compare_edges(const void *a, const void *b) {
    const uint32_t *one = a, *other = b;
    int end = one[0] == other[0];
    return (one[end] > other[end]) - (one[end] < other[end]);
}

// Writes each edge of the part's faces once, and returns how many there are.
static uint32_t list_edges(const io_mesh *mesh, const io_part *part, const size_t *starts,
                           uint32_t (*edges)[2]) {
    size_t count = 0;
    for (uint32_t f = part->first_face; f < part->first_face + part->face_count; f++) {
        for (size_t c = starts[f]; c < starts[f + 1]; c++, count++) {
            uint32_t a = io_mesh_source(mesh, mesh->corners[c]);
            uint32_t b =
                io_mesh_source(mesh, mesh->corners[c + 1 < starts[f + 1] ? c + 1 : starts[f]]);
            edges[count][a > b] = a;
            edges[count][a <= b] = b;
        }
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || compare_edges(edges[i], edges[kept - 1]) != 0)
            memmove(edges[kept++], edges[i], sizeof *edges);
    return kept;
}

void io_mesh_make_wireframe(io_mesh *mesh, io_arena *arena) {
    size_t *starts = io_mesh_face_starts(mesh);
    uint32_t *lines =
        IO_ARENA_NEW(arena, uint32_t, 2 * (starts[mesh->face_count] + mesh->line_count));
    uint32_t(*edges)[2] = (uint32_t(*)[2])lines, count = 0;
    mesh->parts = io_arena_copy(arena, mesh->parts, mesh->part_count, sizeof *mesh->parts);
    for (io_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        uint32_t first = count;
        for (size_t i = 0; i < part->line_count; i++)
            memcpy(edges[count++], mesh->lines + 2 * (part->first_line + i), sizeof *edges);
        count += list_edges(mesh, part, starts, edges + count);
        *part = (io_part){part->object, part->group, part->material, .first_line = first,
                          .line_count = count - first};
    }
    free(starts);
    mesh->lines = lines;
    mesh->line_count = count;
    mesh->face_count = mesh->triangle_count = 0;
}
