#include "io/model/coincident.h"
#include "io/model/pieces.h"
#include "io/model/posing.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A wider gap, as a share of the mesh's size, is one that the skin or a morph means to open.
#define WIDEST_CLOSED_GAP 0.01F

static float *new_floats(io_model *model, const io_mesh *flat, size_t components) {
    return IO_ARENA_NEW(&model->arena, float, components * flat->vertex_count);
}

static io_attribute *find_attribute(const io_mesh *mesh, const char *name) {
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        if (strcmp(mesh->attributes[i].name, name) == 0)
            return &mesh->attributes[i];
    return NULL;
}

static bool add_attributes(const io_mesh *mesh, io_mesh *flat, sup_error *error) {
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        io_attribute *attribute = find_attribute(flat, mesh->attributes[i].name);
        if (!attribute && flat->attribute_count == IO_MAX_ATTRIBUTES)
            return IO_FAIL(error, SUP_ERROR_LIMIT,
                           "its meshes together have more than %d custom attributes",
                           IO_MAX_ATTRIBUTES);
        if (!attribute)
            attribute = &flat->attributes[flat->attribute_count++];
        if (mesh->attributes[i].components > attribute->components)
            *attribute = mesh->attributes[i];
    }
    return true;
}

// The flat mesh gets every kind of vertex data that any piece has, with neutral values.
static bool allocate_vertices(io_model *model, const io_pieces *pieces, io_mesh *flat,
                              sup_error *error) {
    flat->positions = new_floats(model, flat, 3);
    flat->copied_from =
        IO_ARENA_NEW(&model->arena, uint32_t, flat->vertex_count - flat->source_count);
    flat->attributes = IO_ARENA_NEW(&model->arena, io_attribute, IO_MAX_ATTRIBUTES);
    for (uint32_t i = 0; i < pieces->count; i++) {
        const io_mesh *mesh = pieces->items[i].mesh;
        if (mesh->normals && !flat->normals)
            flat->normals = new_floats(model, flat, 3);
        if (mesh->tangents && !flat->tangents)
            flat->tangents = new_floats(model, flat, 4);
        if (mesh->colors && !flat->colors)
            flat->colors = io_white_colors(&model->arena, flat->vertex_count);
        for (int set = 0; set < IO_MAX_UV_SETS; set++)
            if (mesh->uvs[set] && !flat->uvs[set])
                flat->uvs[set] = new_floats(model, flat, 2);
        if (!add_attributes(mesh, flat, error))
            return false;
    }
    for (uint32_t i = 0; i < flat->attribute_count; i++)
        flat->attributes[i].values = new_floats(model, flat, flat->attributes[i].components);
    return true;
}

static void scatter(const io_piece *piece, const float *from, size_t components, float *to,
                    size_t stride) {
    for (size_t v = 0; from && to && v < piece->mesh->vertex_count; v++)
        if (piece->to[v] != IO_NONE)
            memcpy(to + stride * piece->to[v], from + components * v, components * sizeof *to);
}

static void copy_vertices(const io_model *model, const io_piece *piece, const sup_matrix *matrices,
                          io_mesh *flat) {
    const io_mesh *mesh = piece->mesh;
    float *posed = IO_ALLOCATE(float, 6 * (size_t)mesh->vertex_count);
    float *normals = flat->normals ? posed + 3 * (size_t)mesh->vertex_count : NULL;
    io_model_pose_mesh(model, piece->node, matrices, NULL, posed, normals);
    scatter(piece, posed, 3, flat->positions, 3);
    scatter(piece, normals, 3, flat->normals, 3);
    if (mesh->tangents) {
        io_model_pose_tangents(model, piece->node, matrices, posed);
        scatter(piece, posed, 4, flat->tangents, 4);
    }
    free(posed);
    scatter(piece, mesh->colors, 4, flat->colors, 4);
    for (int set = 0; set < IO_MAX_UV_SETS; set++)
        scatter(piece, mesh->uvs[set], 2, flat->uvs[set], 2);
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        const io_attribute *from = &mesh->attributes[i], *to = find_attribute(flat, from->name);
        if (to)
            scatter(piece, from->values, from->components, to->values, to->components);
    }
    for (uint32_t v = mesh->source_count; v < mesh->vertex_count; v++)
        if (piece->to[v] != IO_NONE)
            flat->copied_from[piece->to[v] - flat->source_count] =
                piece->to[mesh->copied_from[v - mesh->source_count]];
}

static void allocate_faces(io_arena *arena, const io_pieces *pieces, io_mesh *flat) {
    size_t faces = 0, parts = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        faces += pieces->items[i].mesh->face_count;
        parts += pieces->items[i].mesh->part_count;
    }
    flat->face_sizes = IO_ARENA_NEW(arena, uint32_t, faces);
    flat->corners = IO_ARENA_NEW(arena, uint32_t, pieces->corner_count);
    flat->lines = IO_ARENA_NEW(arena, uint32_t, 2 * pieces->line_count);
    flat->parts = IO_ARENA_NEW(arena, io_part, parts);
}

// Writes corners from `next`, and returns where they end.
static uint32_t *copy_parts(const io_piece *piece, bool mirrored, io_mesh *flat, uint32_t *next) {
    const io_mesh *mesh = piece->mesh;
    size_t *starts = io_mesh_face_starts(mesh);
    for (const io_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        if (!io_piece_takes(piece, part))
            continue;
        io_part *copy = &flat->parts[flat->part_count++];
        *copy = *part;
        copy->first_face = flat->face_count;
        copy->first_line = flat->line_count;
        for (uint32_t f = part->first_face; f < part->first_face + part->face_count; f++) {
            uint32_t size = mesh->face_sizes[f];
            flat->face_sizes[flat->face_count++] = size;
            for (uint32_t i = 0; i < size; i++)
                *next++ = piece->to[mesh->corners[starts[f] + (mirrored ? (size - i) % size : i)]];
        }
        for (size_t i = 0; i < 2 * (size_t)part->line_count; i++)
            flat->lines[2 * (size_t)flat->line_count + i] =
                piece->to[mesh->lines[2 * (size_t)part->first_line + i]];
        flat->line_count += part->line_count;
    }
    free(starts);
    return next;
}

// Where the vertices are in the file, for the pieces that bend. All skinned meshes share one space.
static size_t gather_places(const io_model *model, const io_pieces *pieces, io_place *places) {
    size_t count = 0;
    for (const io_piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        bool is_skinned = io_model_node_skin(model, piece->node) != NULL;
        if (!is_skinned && piece->mesh->morph_count == 0)
            continue;
        for (size_t v = 0; v < piece->mesh->vertex_count; v++) {
            const float *p = piece->mesh->positions + 3 * v;
            if (piece->to[v] != IO_NONE)
                places[count++] = (io_place){
                    {p[0], p[1], p[2]}, is_skinned ? IO_NONE : piece->node, piece->to[v]};
        }
    }
    return count;
}

// The two sides of a seam often have their weights rounded or ordered differently.
static void close_seams(const io_model *model, const io_pieces *pieces, io_mesh *flat) {
    sup_vec3 low, high;
    io_mesh_bounds(flat, &low, &high);
    float gap = WIDEST_CLOSED_GAP * fmaxf(high.x - low.x, fmaxf(high.y - low.y, high.z - low.z));
    io_place *places = IO_ALLOCATE(io_place, flat->vertex_count);
    size_t count = gather_places(model, pieces, places);
    io_sort_places(places, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = io_place_run_end(places, count, first);
        const float *a = flat->positions + 3 * (size_t)places[first].vertex;
        for (size_t i = first + 1; i < end; i++) {
            float *b = flat->positions + 3 * (size_t)places[i].vertex;
            if (fabsf(a[0] - b[0]) <= gap && fabsf(a[1] - b[1]) <= gap && fabsf(a[2] - b[2]) <= gap)
                memcpy(b, a, 3 * sizeof *b);
        }
    }
    free(places);
}

static bool join_pieces(io_model *model, const io_pieces *pieces, const sup_matrix *matrices,
                        io_mesh *flat, sup_error *error) {
    *flat = (io_mesh){.name = pieces->items[0].mesh->name,
                      .vertex_count = pieces->vertex_count,
                      .source_count = pieces->source_count};
    if (!allocate_vertices(model, pieces, flat, error))
        return false;
    allocate_faces(&model->arena, pieces, flat);
    uint32_t *next = flat->corners;
    for (const io_piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        copy_vertices(model, piece, matrices, flat);
        next = copy_parts(piece, io_model_is_mirrored(model, piece->node, matrices), flat, next);
    }
    close_seams(model, pieces, flat);
    return io_mesh_triangulate(flat, &model->arena, error);
}

bool io_model_flatten(io_model *model, uint32_t first, uint32_t count, const sup_matrix *matrices,
                      const char *name, io_mesh *flat, sup_error *error) {
    io_pieces pieces;
    io_mesh joined; // `flat` may be one of the meshes that are read
    bool ok = io_choose_pieces(model, first, count, name, &pieces, error) &&
              join_pieces(model, &pieces, matrices, &joined, error);
    if (ok)
        *flat = joined;
    io_pieces_free(&pieces);
    return ok;
}
