#include "io/model/pieces.h"

#include "io/model/twins.h"
#include "io/support/spelling.h"
#include <stdlib.h>
#include <string.h>

bool io_piece_takes(const io_piece *piece, const io_part *part) {
    return piece->object ? io_same_name(part->object, piece->object)
                         : !io_is_twin_name(part->object);
}

static uint32_t count_parts_of(const io_mesh *mesh, const char *object) {
    uint32_t count = 0;
    for (uint32_t p = 0; p < mesh->part_count; p++)
        count += io_same_name(mesh->parts[p].object, object);
    return count;
}

static void offer_node(const io_model *model, uint32_t index, const char *name, io_pieces *pieces) {
    const io_node *node = &model->nodes[index];
    const io_mesh *mesh = &model->meshes[node->mesh];
    bool is_whole = !name || io_same_name(node->name, name) || io_same_name(mesh->name, name);
    uint32_t parts = is_whole ? mesh->part_count : count_parts_of(mesh, name);
    if (parts > 0 && (mesh->face_count > 0 || mesh->line_count > 0))
        *IO_APPEND(pieces->items, pieces->count) = (io_piece){
            index, node->source_index, mesh, parts < mesh->part_count ? name : NULL, NULL};
}

static void offer_nodes(const io_model *model, uint32_t first, uint32_t count, const char *name,
                        bool hidden, io_pieces *pieces) {
    bool *in_named_group = IO_ALLOCATE(bool, count);
    for (uint32_t i = 0; i < count; i++) {
        const io_node *node = &model->nodes[first + i];
        uint32_t parent = node->parent - first; // past `count` if it is not among these
        bool is_group = name && node->mesh == IO_NONE && io_same_name(node->name, name);
        in_named_group[i] = is_group || (parent < i && in_named_group[parent]);
        const char *wanted = in_named_group[i] ? NULL : name;
        if (node->mesh != IO_NONE && node->hidden == hidden)
            offer_node(model, first + i, wanted, pieces);
    }
    free(in_named_group);
}

static int compare_pieces(const void *first, const void *second) {
    const io_piece *a = first, *b = second;
    if (a->source_index != b->source_index)
        return a->source_index < b->source_index ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

static bool measure_pieces(io_pieces *pieces, sup_error *error) {
    size_t vertices = 0, parts = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        const io_mesh *mesh = pieces->items[i].mesh;
        vertices += mesh->vertex_count;
        pieces->corner_count += io_mesh_corner_count(mesh);
        pieces->line_count += mesh->line_count;
        parts += mesh->part_count;
        if (parts > SUP_MAX_MESH_VERTICES)
            return IO_FAIL(error, SUP_ERROR_LIMIT, "its meshes together have more than %u parts",
                           SUP_MAX_MESH_VERTICES);
        if (vertices > SUP_MAX_MESH_VERTICES ||
            pieces->corner_count + 2 * pieces->line_count > SUP_MAX_MESH_CORNERS)
            return IO_FAIL(error, SUP_ERROR_LIMIT,
                           "its meshes together have more than %u vertices or %u face corners",
                           SUP_MAX_MESH_VERTICES, SUP_MAX_MESH_CORNERS);
    }
    return true;
}

static void mark_vertices(io_piece *piece, const uint32_t *vertices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        piece->to[vertices[i]] = 0;
        if (vertices[i] >= piece->mesh->source_count)
            piece->to[piece->mesh->copied_from[vertices[i] - piece->mesh->source_count]] = 0;
    }
}

// Leaves IO_NONE on the vertices that the piece's parts do not use.
static void mark_used_vertices(io_piece *piece, io_arena *arena) {
    const io_mesh *mesh = piece->mesh;
    const size_t *starts = io_arena_adopt(arena, io_mesh_face_starts(mesh));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        piece->to[v] = IO_NONE;
    for (const io_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        if (!io_piece_takes(piece, part))
            continue;
        size_t start = starts[part->first_face];
        if (part->face_count > 0)
            mark_vertices(piece, mesh->corners + start,
                          starts[part->first_face + part->face_count] - start);
        if (part->line_count > 0)
            mark_vertices(piece, mesh->lines + 2 * (size_t)part->first_line,
                          2 * (size_t)part->line_count);
    }
}

static void number_vertices(io_piece *piece, uint32_t first, uint32_t end, uint32_t *next) {
    for (uint32_t v = first; v < end; v++)
        if (piece->to[v] != IO_NONE)
            piece->to[v] = (*next)++;
}

bool io_choose_pieces(const io_model *model, uint32_t first, uint32_t count, const char *name,
                      io_pieces *pieces, sup_error *error) {
    *pieces = (io_pieces){0};
    offer_nodes(model, first, count, name, false, pieces);
    if (pieces->count == 0 && (name || count == 1))
        offer_nodes(model, first, count, name, true, pieces);
    if (pieces->count == 0 && name)
        return IO_FAIL(error, SUP_ERROR_BAD_MESH, "it has no mesh called \"%s\"", name);
    if (pieces->count == 0)
        return IO_FAIL(error, SUP_ERROR_BAD_MESH, "it has no mesh with faces or lines");
    if (!measure_pieces(pieces, error))
        return false;
    qsort(pieces->items, pieces->count, sizeof *pieces->items, compare_pieces);
    io_piece *end = pieces->items + pieces->count;
    for (io_piece *piece = pieces->items; piece < end; piece++) {
        piece->to = IO_ARENA_NEW(&pieces->arena, uint32_t, piece->mesh->vertex_count);
        if (piece->object || io_has_twin_parts(piece->mesh))
            mark_used_vertices(piece, &pieces->arena);
        number_vertices(piece, 0, piece->mesh->source_count, &pieces->vertex_count);
    }
    pieces->source_count = pieces->vertex_count;
    for (io_piece *piece = pieces->items; piece < end; piece++)
        number_vertices(piece, piece->mesh->source_count, piece->mesh->vertex_count,
                        &pieces->vertex_count);
    return true;
}

void io_pieces_free(io_pieces *pieces) {
    io_arena_free(&pieces->arena);
    free(pieces->items);
}
