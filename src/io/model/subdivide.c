#include "io/model/subdivide.h"

#include "core/faces.h"        // inline arithmetic alone
#include "core/vertex_blend.h" // inline arithmetic alone
#include "io/model/coincident.h"
#include <stdlib.h>

static void carry(const io_mesh *mesh, const float *values, size_t components, bool of_sources,
                  float *result) {
    sup_array coarse = {values, components * sizeof *values};
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        sup_vertex_blend blend = mesh->blends ? mesh->blends[v] : blend_of_vertex(v);
        for (uint32_t k = 0; of_sources && k < blend.count; k++)
            blend.vertices[k] = io_mesh_source(io_mesh_coarse(mesh), blend.vertices[k]);
        for (size_t i = 0; i < components; i++)
            *result++ = blend_component(&blend, coarse, i);
    }
}

void io_mesh_carry(const io_mesh *mesh, const float *values, size_t components, float *result) {
    carry(mesh, values, components, false, result);
}

void io_mesh_carry_sources(const io_mesh *mesh, const float *values, size_t components,
                           float *result) {
    carry(mesh, values, components, true, result);
}

// The mesh's faces, or its lines, split twice over: as they are, and with each copy replaced by its
// source. The two match corner for corner, which tells the added sources from the added copies.
typedef struct split {
    sup_subdivision *owners[2]; // of `seamed` and `joined`, or null
    sup_mesh seamed, joined;
    uint32_t added_sources, added_vertices;
} split;

static size_t count_corners(const sup_mesh *view) {
    size_t count = 0;
    for (uint32_t f = 0; f < view->face_count; f++)
        count += mesh_face_size(view, f);
    return count;
}

static bool split_view(const sup_mesh *view, uint32_t times, sup_subdivision **owner,
                       sup_mesh *result, sup_error *error) {
    return sup_subdivision_create(view, times, NULL, owner, error) == SUP_OK &&
           sup_subdivision_get_mesh(*owner, result, error) == SUP_OK;
}

static bool make_split(const io_mesh *mesh, sup_mesh view, uint32_t times, split *s,
                       sup_error *error) {
    if (view.face_count == 0)
        return true;
    view.vertex_count = mesh->vertex_count;
    view.positions.data = mesh->positions;
    bool ok = split_view(&view, times, &s->owners[0], &s->seamed, error);
    s->joined = s->seamed;
    if (ok && mesh->source_count < mesh->vertex_count) {
        size_t count = count_corners(&view);
        uint32_t *sources = IO_ALLOCATE(uint32_t, count);
        for (size_t c = 0; c < count; c++)
            sources[c] = io_mesh_source(mesh, view.indices[c]);
        view.indices = sources;
        ok = split_view(&view, times, &s->owners[1], &s->joined, error);
        free(sources);
    }
    s->added_vertices = s->seamed.vertex_count - mesh->vertex_count;
    s->added_sources = s->joined.vertex_count - mesh->vertex_count;
    return ok;
}

static void free_split(const split *s) {
    sup_subdivision_destroy(s->owners[0]);
    sup_subdivision_destroy(s->owners[1]);
}

static uint32_t add_copy(io_mesh *fine, uint32_t source) {
    fine->copied_from[fine->vertex_count - fine->source_count] = source;
    return fine->vertex_count++;
}

// Returns the split's corners as the fine mesh numbers them. Of the vertices that share a source,
// the first to be used becomes that source.
static uint32_t *take_corners(const split *s, uint32_t first_source, io_mesh *fine,
                              io_arena *arena) {
    const io_mesh *coarse = fine->coarse;
    size_t count = s->seamed.indices ? count_corners(&s->seamed) : 0;
    uint32_t *corners = IO_ARENA_NEW(arena, uint32_t, count);
    uint32_t *numbers = IO_ALLOCATE(uint32_t, s->added_vertices); // 0 until it is used
    for (size_t c = 0; c < count; c++) {
        uint32_t v = s->seamed.indices[c];
        if (v < coarse->vertex_count) {
            corners[c] =
                v < coarse->source_count ? v : v - coarse->source_count + fine->source_count;
            continue;
        }
        uint32_t source = first_source + s->joined.indices[c] - coarse->vertex_count;
        uint32_t *number = &numbers[v - coarse->vertex_count];
        if (*number == 0) {
            *number = fine->blends[source].count == 0 ? source : add_copy(fine, source);
            sup_subdivision_get_blend(s->owners[0], v, &fine->blends[*number], NULL);
        }
        corners[c] = *number;
    }
    free(numbers);
    return corners;
}

// Turns a run of coarse faces into the run of their pieces.
static void widen_run(const uint32_t *starts, uint32_t *first, uint32_t *count) {
    *count = starts[*first + *count] - starts[*first];
    *first = starts[*first];
}

static uint32_t *first_pieces(const split *s, uint32_t coarse_count) {
    uint32_t *starts = IO_ALLOCATE(uint32_t, (size_t)coarse_count + 1);
    uint32_t *coarse_faces = IO_ALLOCATE(uint32_t, s->seamed.face_count);
    if (s->owners[0])
        sup_subdivision_get_coarse_faces(s->owners[0], coarse_faces, NULL);
    for (uint32_t f = 0; f < s->seamed.face_count; f++)
        starts[coarse_faces[f] + 1] = f + 1;
    free(coarse_faces);
    return starts;
}

static void take_parts(const split *faces, const split *lines, io_mesh *fine, io_arena *arena) {
    const io_mesh *coarse = fine->coarse;
    uint32_t *face_starts = first_pieces(faces, coarse->face_count);
    uint32_t *line_starts = first_pieces(lines, coarse->line_count);
    fine->part_count = coarse->part_count;
    fine->parts = io_arena_copy(arena, coarse->parts, coarse->part_count, sizeof(io_part));
    for (io_part *part = fine->parts; part < fine->parts + fine->part_count; part++) {
        widen_run(face_starts, &part->first_face, &part->face_count);
        widen_run(line_starts, &part->first_line, &part->line_count);
    }
    free(face_starts);
    free(line_starts);
}

static float *carried(const void *user, const float *values, size_t components, io_arena *arena) {
    const io_mesh *fine = user;
    float *result = IO_ARENA_NEW(arena, float, components * fine->vertex_count);
    io_mesh_carry(fine, values, components, result);
    return result;
}

static void carry_vertices(io_mesh *fine, io_arena *arena) {
    io_mesh_derive_vertices(fine, fine->coarse, carried, fine, arena);
    for (size_t v = 0; fine->normals && v < fine->vertex_count; v++)
        io_normalize(fine->normals + 3 * v);
}

static bool join_splits(const split *faces, const split *lines, io_mesh *mesh, io_arena *arena,
                        sup_error *error) {
    uint32_t total = mesh->vertex_count + faces->added_vertices + lines->added_vertices;
    if (total > SUP_MAX_MESH_VERTICES)
        return IO_FAIL(error, SUP_ERROR_LIMIT,
                       "the subdivided mesh would have %u vertices; the limit is %u", total,
                       SUP_MAX_MESH_VERTICES);
    uint32_t sources = mesh->source_count + faces->added_sources + lines->added_sources;
    io_mesh fine = {.name = mesh->name,
                    .vertex_count = sources,
                    .source_count = sources,
                    .copied_from = IO_ARENA_NEW(arena, uint32_t, total - sources),
                    .coarse = io_arena_copy(arena, mesh, 1, sizeof *mesh),
                    .blends = IO_ARENA_NEW(arena, sup_vertex_blend, total),
                    .face_count = faces->seamed.face_count,
                    .line_count = lines->seamed.face_count};
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        fine.blends[v < mesh->source_count ? v : add_copy(&fine, io_mesh_source(mesh, v))] =
            blend_of_vertex(v);
    fine.corners = take_corners(faces, mesh->source_count, &fine, arena);
    fine.lines = take_corners(lines, mesh->source_count + faces->added_sources, &fine, arena);
    fine.face_sizes =
        io_arena_copy(arena, faces->seamed.face_sizes, fine.face_count, sizeof(uint32_t));
    take_parts(faces, lines, &fine, arena);
    carry_vertices(&fine, arena);
    if (!io_mesh_triangulate(&fine, arena, error))
        return false;
    *mesh = fine;
    return true;
}

bool io_mesh_subdivide(io_mesh *mesh, uint32_t times, io_arena *arena, sup_error *error) {
    sup_mesh face_view = {
        .face_count = mesh->face_count, .indices = mesh->corners, .face_sizes = mesh->face_sizes};
    sup_mesh line_view = {.face_count = mesh->line_count, .indices = mesh->lines, .face_size = 2};
    split faces = {0}, lines = {0};
    bool ok = make_split(mesh, face_view, times, &faces, error) &&
              make_split(mesh, line_view, times, &lines, error) &&
              join_splits(&faces, &lines, mesh, arena, error);
    free_split(&faces);
    free_split(&lines);
    return ok;
}
