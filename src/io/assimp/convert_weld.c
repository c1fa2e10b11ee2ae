// Finds a mesh's sources and their copies again, after assimp has given each corner a vertex.
#include "io/assimp/convert.h"

#include "io/model/corner_normals.h"
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

typedef struct welder {
    const io_mesh *raw;
    io_mesh *mesh;
    io_arena scratch;
    io_corner_styles styles; // only their normals are used
    uint32_t *source_of;     // each raw vertex's
    uint32_t *raw_of;        // each vertex's
    sup_vec3 *normals;       // each vertex's
} welder;

typedef struct streams {
    struct meshopt_Stream items[IO_MAX_UV_SETS + 4];
    size_t count;
} streams;

static void add_stream(streams *list, const void *data, size_t size) {
    if (data)
        list->items[list->count++] = (struct meshopt_Stream){data, size, size};
}

// Gives equal items one number, counting up in the order in which they first come.
static uint32_t *number_equals(welder *w, const streams *list, size_t count, uint32_t *distinct) {
    uint32_t *numbers = IO_ARENA_NEW(&w->scratch, uint32_t, count);
    size_t padded = (count + 2) / 3 * 3; // it expects triangles; the padding repeats item 0
    uint32_t *order = IO_ALLOCATE(uint32_t, padded);
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    *distinct = (uint32_t)meshopt_generateVertexRemapMulti(numbers, order, padded, count,
                                                           list->items, list->count);
    free(order);
    return numbers;
}

// Lips that touch at rest are told apart by their joints and morphs.
static void find_sources(welder *w, bool keeps_vertices) {
    const io_mesh *raw = w->raw;
    uint64_t *marks = IO_ARENA_NEW(&w->scratch, uint64_t, raw->vertex_count);
    for (uint32_t v = 0; keeps_vertices && v < raw->vertex_count; v++)
        marks[v] = v;
    for (uint32_t m = 0; m < raw->morph_count; m++) {
        for (size_t i = 0; i < 3 * (size_t)raw->vertex_count; i++) {
            uint32_t bits;
            memcpy(&bits, &raw->morphs[m].positions[i], sizeof bits);
            marks[i / 3] = (marks[i / 3] ^ (marks[i / 3] >> 29) ^ bits) * 0x9E3779B97F4A7C15U;
        }
    }
    streams list = {0};
    add_stream(&list, raw->positions, 3 * sizeof(float));
    add_stream(&list, raw->joints, raw->influences * sizeof(uint16_t));
    add_stream(&list, raw->weights, raw->influences * sizeof(float));
    add_stream(&list, marks, sizeof *marks);
    w->source_of = number_equals(w, &list, raw->vertex_count, &w->mesh->source_count);
}

// Corners with one number have the same source, UVs, colour and normal.
static uint32_t *number_corners(welder *w, uint32_t *distinct) {
    const io_mesh *raw = w->raw;
    streams list = {0};
    add_stream(&list, w->source_of, sizeof *w->source_of);
    add_stream(&list, raw->colors, 4 * sizeof(float));
    for (int set = 0; set < IO_MAX_UV_SETS; set++)
        add_stream(&list, raw->uvs[set], 2 * sizeof(float));
    const uint32_t *of_vertex = number_equals(w, &list, raw->vertex_count, distinct);

    size_t count = w->styles.count;
    uint32_t *of_corner = IO_ARENA_NEW(&w->scratch, uint32_t, count);
    w->styles.items = IO_ARENA_NEW(&w->scratch, io_corner_style, count);
    for (size_t c = 0; c < count; c++) {
        of_corner[c] = of_vertex[raw->corners[c]];
        memcpy(&w->styles.items[c].normal, raw->normals + 3 * (size_t)raw->corners[c],
               sizeof(sup_vec3));
    }
    io_complete_corner_normals(raw, NULL, &w->styles);
    list.count = 0;
    add_stream(&list, of_corner, sizeof *of_corner);
    add_stream(&list, w->styles.items, sizeof *w->styles.items);
    return number_equals(w, &list, count, distinct);
}

// A source takes the style of its first corner, and has a copy for each other style.
static void assign_corners(welder *w) {
    io_mesh *mesh = w->mesh;
    uint32_t distinct;
    const uint32_t *numbers = number_corners(w, &distinct);
    uint32_t *vertex_of_number = IO_ARENA_NEW(&w->scratch, uint32_t, distinct);
    bool *is_taken = IO_ARENA_NEW(&w->scratch, bool, mesh->source_count);
    w->raw_of = IO_ARENA_NEW(&w->scratch, uint32_t, (size_t)mesh->source_count + distinct);
    w->normals = IO_ARENA_NEW(&w->scratch, sup_vec3, (size_t)mesh->source_count + distinct);
    for (uint32_t v = 0; v < w->raw->vertex_count; v++) {
        w->raw_of[w->source_of[v]] = v;
        w->normals[w->source_of[v]] = (sup_vec3){0, 1, 0};
    }
    mesh->vertex_count = mesh->source_count;
    for (uint32_t c = 0, seen = 0; c < w->styles.count; c++) {
        if (numbers[c] == seen) {
            uint32_t source = w->source_of[w->raw->corners[c]];
            uint32_t vertex = is_taken[source] ? mesh->vertex_count++ : source;
            is_taken[source] = true;
            w->raw_of[vertex] = w->raw->corners[c];
            w->normals[vertex] = w->styles.items[c].normal;
            vertex_of_number[seen++] = vertex;
        }
        mesh->corners[c] = vertex_of_number[numbers[c]];
    }
}

static void *pick(const welder *w, const void *raw_values, size_t size, io_arena *arena) {
    if (!raw_values)
        return NULL;
    char *values = IO_ARENA_NEW(arena, char, size * w->mesh->vertex_count);
    for (size_t v = 0; v < w->mesh->vertex_count; v++)
        memcpy(values + size * v, (const char *)raw_values + size * w->raw_of[v], size);
    return values;
}

static void fill_vertices(const welder *w, io_arena *arena) {
    const io_mesh *raw = w->raw;
    io_mesh *mesh = w->mesh;
    mesh->copied_from = IO_ARENA_NEW(arena, uint32_t, mesh->vertex_count - mesh->source_count);
    for (uint32_t v = mesh->source_count; v < mesh->vertex_count; v++)
        mesh->copied_from[v - mesh->source_count] = w->source_of[w->raw_of[v]];
    mesh->positions = pick(w, raw->positions, 3 * sizeof(float), arena);
    mesh->normals = io_arena_copy(arena, w->styles.has_normals ? w->normals : NULL,
                                  mesh->vertex_count, sizeof(sup_vec3));
    for (int set = 0; set < IO_MAX_UV_SETS; set++)
        mesh->uvs[set] = pick(w, raw->uvs[set], 2 * sizeof(float), arena);
    mesh->colors = pick(w, raw->colors, 4 * sizeof(float), arena);
    mesh->joints = pick(w, raw->joints, raw->influences * sizeof(uint16_t), arena);
    mesh->weights = pick(w, raw->weights, raw->influences * sizeof(float), arena);
    mesh->morphs = io_arena_copy(arena, raw->morphs, raw->morph_count, sizeof(io_morph));
    for (uint32_t m = 0; m < raw->morph_count; m++)
        mesh->morphs[m].positions = pick(w, raw->morphs[m].positions, 3 * sizeof(float), arena);
}

bool ai_weld(const io_mesh *raw, bool keeps_vertices, io_arena *arena, io_mesh *mesh,
             sup_error *error) {
    welder w = {.raw = raw, .mesh = mesh, .styles.count = io_mesh_corner_count(raw)};
    *mesh = *raw;
    mesh->corners = IO_ARENA_NEW(arena, uint32_t, w.styles.count);
    mesh->lines = IO_ARENA_NEW(arena, uint32_t, 2 * (size_t)raw->line_count);
    find_sources(&w, keeps_vertices);
    assign_corners(&w);
    for (size_t i = 0; i < 2 * (size_t)raw->line_count; i++)
        mesh->lines[i] = w.source_of[raw->lines[i]];
    bool fits = mesh->vertex_count <= SUP_MAX_MESH_VERTICES;
    if (fits)
        fill_vertices(&w, arena);
    io_arena_free(&w.scratch);
    return fits || IO_FAIL(error, SUP_ERROR_LIMIT, "has %u vertices; the limit is %u",
                           mesh->vertex_count, SUP_MAX_MESH_VERTICES);
}
