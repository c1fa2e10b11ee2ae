#include "io/model/seams.h"

#include <stdlib.h>
#include <string.h>

typedef struct splitter {
    io_mesh *mesh;
    const io_corner_style *styles;
    uint32_t *first_corner; // of each vertex, plus 1; 0 while it has none
    uint32_t *sources;      // of each copy
    uint32_t *table;        // copies by source and style, with open addressing; 0 is empty
    size_t table_mask;
} splitter;

static bool has_style(const splitter *s, uint32_t vertex, const io_corner_style *style) {
    const io_corner_style *own = &s->styles[s->first_corner[vertex] - 1];
    return own->uv[0] == style->uv[0] && own->uv[1] == style->uv[1] &&
           own->normal.x == style->normal.x && own->normal.y == style->normal.y &&
           own->normal.z == style->normal.z;
}

static size_t hash_of(uint32_t source, const io_corner_style *style) {
    uint32_t words[sizeof *style / sizeof(uint32_t)];
    memcpy(words, style, sizeof words);
    uint64_t hash = source;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        uint32_t word = words[i] == 0x80000000U ? 0 : words[i]; // -0 equals 0
        hash = (hash * 0x9E3779B97F4A7C15U) ^ word ^ (hash >> 29);
    }
    return (size_t)((hash * 0x9E3779B97F4A7C15U) >> 32);
}

static uint32_t find_or_add_copy(splitter *s, uint32_t source, uint32_t corner) {
    io_mesh *mesh = s->mesh;
    size_t slot = hash_of(source, &s->styles[corner]) & s->table_mask;
    for (; s->table[slot]; slot = (slot + 1) & s->table_mask) {
        uint32_t copy = s->table[slot];
        if (s->sources[copy - mesh->source_count] == source &&
            has_style(s, copy, &s->styles[corner]))
            return copy;
    }
    s->sources[mesh->vertex_count - mesh->source_count] = source;
    s->first_corner[mesh->vertex_count] = corner + 1;
    s->table[slot] = mesh->vertex_count;
    return mesh->vertex_count++;
}

// `values` of the sources, followed by those of the copies.
static float *with_copies(const io_mesh *mesh, float *values, size_t width, io_arena *arena) {
    if (!values || mesh->vertex_count == mesh->source_count)
        return values;
    float *all = IO_ARENA_NEW(arena, float, width * mesh->vertex_count);
    memcpy(all, values, width * mesh->source_count * sizeof *all);
    for (uint32_t v = mesh->source_count; v < mesh->vertex_count; v++)
        memcpy(all + width * v, values + width * mesh->copied_from[v - mesh->source_count],
               width * sizeof *all);
    return all;
}

static void fill_vertices(const splitter *s, const io_corner_styles *styles, io_arena *arena) {
    static const io_corner_style unused = {.normal = {0, 1, 0}};
    io_mesh *mesh = s->mesh;
    size_t count = mesh->vertex_count;
    mesh->copied_from =
        io_arena_copy(arena, s->sources, count - mesh->source_count, sizeof(uint32_t));
    mesh->positions = with_copies(mesh, mesh->positions, 3, arena);
    mesh->colors = with_copies(mesh, mesh->colors, 4, arena);
    mesh->uvs[0] = styles->has_uvs ? IO_ARENA_NEW(arena, float, 2 * count) : NULL;
    mesh->normals = styles->has_normals ? IO_ARENA_NEW(arena, float, 3 * count) : NULL;
    for (size_t v = 0; v < count; v++) {
        uint32_t corner = s->first_corner[v];
        const io_corner_style *style = corner ? &s->styles[corner - 1] : &unused;
        if (mesh->uvs[0])
            memcpy(mesh->uvs[0] + 2 * v, style->uv, sizeof style->uv);
        if (mesh->normals)
            memcpy(mesh->normals + 3 * v, &style->normal, sizeof style->normal);
    }
}

bool io_mesh_split_seams(io_mesh *mesh, const io_corner_styles *styles, io_arena *arena,
                         sup_error *error) {
    size_t most_copies =
        styles->count < SUP_MAX_MESH_VERTICES ? styles->count : SUP_MAX_MESH_VERTICES;
    size_t table_size = 2;
    while (table_size < 2 * most_copies)
        table_size *= 2;
    splitter s = {mesh,
                  styles->items,
                  IO_ALLOCATE(uint32_t, mesh->source_count + most_copies),
                  IO_ALLOCATE(uint32_t, most_copies),
                  IO_ALLOCATE(uint32_t, table_size),
                  table_size - 1};

    mesh->vertex_count = mesh->source_count;
    for (uint32_t c = 0; c < styles->count && mesh->vertex_count <= SUP_MAX_MESH_VERTICES; c++) {
        uint32_t source = mesh->corners[c];
        if (!s.first_corner[source])
            s.first_corner[source] = c + 1;
        else if (!has_style(&s, source, &styles->items[c]))
            mesh->corners[c] = find_or_add_copy(&s, source, c);
    }
    bool fits = mesh->vertex_count <= SUP_MAX_MESH_VERTICES;
    if (fits)
        fill_vertices(&s, styles, arena);
    free(s.first_corner);
    free(s.sources);
    free(s.table);
    return fits || IO_FAIL(error, SUP_ERROR_LIMIT,
                           "has more than the limit of %u vertices, counting the copies along UV "
                           "seams and hard edges",
                           SUP_MAX_MESH_VERTICES);
}
