#include "io/bake/tears.h"

#include "core/hash.h" // inline arithmetic alone
#include <stdlib.h>
#include <string.h>

#define VECTOR_BYTES sizeof(float[3])

// The core's vertices are the whole mesh's, then those split off. The torn mesh lists the same
// ones with every source before any copy.
typedef struct numbering {
    const io_mesh *whole;
    uint32_t count;
    uint32_t *origin; // [core vertex]: the vertex of `whole` that it comes from
    uint32_t *place;  // [core vertex]: its index in the torn mesh
} numbering;

static void widen_frames(io_recording *recording, io_recorded_body *body,
                         const sup_topology *topology, const io_split_vertices *split) {
    size_t before = body->mesh->vertex_count, after = topology->vertex_count;
    const float *const narrow[2] = {body->positions, body->normals};
    body->positions = IO_FRAMES_NEW(recording, float, 3 * after);
    if (body->normals)
        body->normals = IO_FRAMES_NEW(recording, float, 3 * after);
    float *const wide[2] = {body->positions, body->normals};
    for (size_t k = 0; k < 2 && narrow[k]; k++) {
        for (size_t frame = 0; frame < recording->frame_count; frame++) {
            io_pass_frame(recording);
            float *row = wide[k] + 3 * after * frame;
            memcpy(row, narrow[k] + 3 * before * frame, before * VECTOR_BYTES);
            for (size_t i = 0; before + i < after; i++)
                memcpy(row + 3 * (before + i),
                       i < split[frame].count
                           ? split[frame].values + 3 * (k * split[frame].count + i)
                           : row + 3 * (size_t)topology->split_from[i],
                       VECTOR_BYTES);
        }
    }
}

// A hash of each vertex's places in all frames. Release with free().
static uint64_t *hash_paths(const io_recording *recording, const float *positions, size_t count) {
    uint64_t *paths = IO_ALLOCATE(uint64_t, count);
    for (size_t frame = 0; frame < recording->frame_count; frame++) {
        io_pass_frame(recording);
        for (size_t i = 0; i < 3 * count; i++) {
            uint32_t bits;
            memcpy(&bits, &(float){*positions++ + 0.0F}, sizeof bits); // the sum turns -0 into 0
            paths[i / 3] = hash_word(paths[i / 3], bits);
        }
    }
    return paths;
}

// A tear across a seam splits a source and its copy alike, and the two new vertices are one point.
// A tear along a seam adds no vertex, but makes the copy a point of its own. Returns, for each
// vertex, the first that is the same point.
static uint32_t *find_points(const numbering *n, const sup_topology *topology,
                             const uint64_t *paths) {
    bool *is_drawn = IO_ALLOCATE(bool, n->count);
    for (uint32_t i = 0; i < topology->index_count; i++)
        is_drawn[topology->indices[i]] = true;
    uint32_t *points = IO_ALLOCATE(uint32_t, n->count);
    uint32_t *next = IO_ALLOCATE(uint32_t, n->count); // point of the same source, or 0
    for (uint32_t v = 0; v < n->count; v++) {
        uint32_t point = io_mesh_source(n->whole, n->origin[v]);
        while (point != v && is_drawn[v] &&
               (n->origin[point] == n->origin[v] || paths[point] != paths[v])) {
            next[point] = next[point] ? next[point] : v;
            point = next[point];
        }
        points[v] = point;
    }
    free(is_drawn);
    free(next);
    return points;
}

static void place_vertices(const numbering *n, const uint32_t *points, io_mesh *torn,
                           io_arena *arena) {
    for (uint32_t v = 0; v < n->count; v++)
        if (points[v] == v)
            n->place[v] = torn->source_count++;
    torn->copied_from = IO_ARENA_NEW(arena, uint32_t, n->count - torn->source_count);
    torn->vertex_count = torn->source_count;
    for (uint32_t v = 0; v < n->count; v++) {
        if (points[v] == v)
            continue;
        torn->copied_from[torn->vertex_count - torn->source_count] = n->place[points[v]];
        n->place[v] = torn->vertex_count++;
    }
}

static void reorder_frames(const numbering *n, float *vectors, const io_recording *recording) {
    size_t first = n->whole->source_count, bytes = (n->count - first) * VECTOR_BYTES;
    float *tail = io_allocate(bytes, 1);
    for (size_t frame = 0; frame < recording->frame_count; frame++) {
        io_pass_frame(recording);
        float *row = vectors + 3 * frame * n->count;
        memcpy(tail, row + 3 * first, bytes);
        for (size_t v = first; v < n->count; v++)
            memcpy(row + 3 * (size_t)n->place[v], tail + 3 * (v - first), VECTOR_BYTES);
    }
    free(tail);
}

static float *inherited(const void *user, const float *values, size_t width, io_arena *arena) {
    const numbering *n = user;
    float *result = IO_ARENA_NEW(arena, float, width * n->count);
    for (size_t v = 0; v < n->count; v++)
        memcpy(result + width * n->place[v], values + width * n->origin[v], width * sizeof *values);
    return result;
}

static uint32_t *renumbered(const numbering *n, const uint32_t *indices, size_t count,
                            io_arena *arena) {
    uint32_t *result = IO_ARENA_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        result[i] = n->place[indices[i]];
    return result;
}

// A tear may cross a polygon, so the faces are the triangles.
static void take_faces(const numbering *n, const uint32_t *indices, io_mesh *torn,
                       io_arena *arena) {
    const io_mesh *whole = n->whole;
    torn->face_count = torn->triangle_count = whole->triangle_count;
    torn->corners = torn->triangles = renumbered(n, indices, 3 * (size_t)torn->face_count, arena);
    torn->face_sizes = IO_ARENA_NEW(arena, uint32_t, torn->face_count);
    for (uint32_t f = 0; f < torn->face_count; f++)
        torn->face_sizes[f] = 3;
    torn->line_count = whole->line_count;
    torn->lines = renumbered(n, whole->face_count ? whole->lines : indices,
                             2 * (size_t)torn->line_count, arena);
    torn->part_count = whole->part_count;
    torn->parts = io_arena_copy(arena, whole->parts, whole->part_count, sizeof(io_part));
    for (uint32_t p = 0; p < torn->part_count; p++) {
        torn->parts[p].first_face = torn->parts[p].first_triangle;
        torn->parts[p].face_count = torn->parts[p].triangle_count;
    }
}

void io_apply_tears(io_recording *recording, io_recorded_body *body, const sup_topology *topology,
                    const io_split_vertices *split) {
    const io_mesh *whole = body->mesh;
    uint32_t count = topology->vertex_count;
    numbering n = {whole, count, IO_ALLOCATE(uint32_t, count), IO_ALLOCATE(uint32_t, count)};
    for (uint32_t v = 0; v < count; v++)
        n.origin[v] =
            v < whole->vertex_count ? v : n.origin[topology->split_from[v - whole->vertex_count]];
    widen_frames(recording, body, topology, split);

    io_mesh *torn = IO_ARENA_NEW(&recording->arena, io_mesh, 1);
    torn->name = whole->name;
    uint64_t *paths = hash_paths(recording, body->positions, count);
    uint32_t *points = find_points(&n, topology, paths);
    free(paths);
    place_vertices(&n, points, torn, &recording->arena);
    reorder_frames(&n, body->positions, recording);
    if (body->normals)
        reorder_frames(&n, body->normals, recording);
    io_mesh_derive_vertices(torn, n.whole, inherited, &n, &recording->arena);
    take_faces(&n, topology->indices, torn, &recording->arena);
    body->mesh = torn;
    free(points);
    free(n.origin);
    free(n.place);
}
