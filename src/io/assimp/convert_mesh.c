// Vertices, faces and morph targets.
#include "io/assimp/convert.h"

#include "io/model/finish.h"
#include <math.h>

// The mesh as assimp has it, which for most formats is with one vertex for each corner.
typedef struct gatherer {
    ai_converter *c;
    io_arena arena;
    io_mesh raw;
    size_t corner_count;
    uint32_t first_vertex; // of the part in hand
} gatherer;

static float *new_floats(gatherer *g, size_t width) {
    return IO_ARENA_NEW(&g->arena, float, width * g->raw.vertex_count);
}

static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

// Adding 0 turns -0 into 0, so that equal vertices have equal bytes.
static void store(float *xyz, size_t vertex, struct aiVector3D value) {
    xyz[3 * vertex] = value.x + 0.0F;
    xyz[3 * vertex + 1] = value.y + 0.0F;
    xyz[3 * vertex + 2] = value.z + 0.0F;
}

static bool is_finite(struct aiVector3D value) {
    return isfinite((double)value.x + value.y + value.z);
}

static bool gather_positions(gatherer *g, const struct aiMesh *from) {
    // STL's normals are those of its facets, and would make every curved surface look faceted.
    bool has_normals = from->mNormals && g->c->format != AI_STL;
    for (size_t v = 0; v < from->mNumVertices; v++) {
        if (!is_finite(from->mVertices[v]))
            return IO_FAIL(g->c->error, SUP_ERROR_BAD_MESH, "vertex %zu is not finite", v);
        store(g->raw.positions, g->first_vertex + v, from->mVertices[v]);
        if (has_normals)
            store(g->raw.normals, g->first_vertex + v, from->mNormals[v]);
    }
    return true;
}

static void gather_paint(gatherer *g, const struct aiMesh *from) {
    for (int set = 0; set < IO_MAX_UV_SETS && from->mTextureCoords[set]; set++) {
        if (!g->raw.uvs[set])
            g->raw.uvs[set] = new_floats(g, 2);
        float *uv = g->raw.uvs[set] + 2 * (size_t)g->first_vertex;
        for (size_t v = 0; v < from->mNumVertices; v++) {
            uv[2 * v] = finite_or_zero(from->mTextureCoords[set][v].x);
            uv[2 * v + 1] = 1 - finite_or_zero(from->mTextureCoords[set][v].y);
        }
    }
    if (from->mColors[0] && !g->raw.colors)
        g->raw.colors = io_white_colors(&g->arena, g->raw.vertex_count);
    for (size_t v = 0; from->mColors[0] && v < from->mNumVertices; v++) {
        struct aiColor4D color = from->mColors[0][v];
        float *rgba = g->raw.colors + 4 * (g->first_vertex + v);
        rgba[0] = io_linear_from_srgb(color.r);
        rgba[1] = io_linear_from_srgb(color.g);
        rgba[2] = io_linear_from_srgb(color.b);
        rgba[3] = fmaxf(0, fminf(1, color.a));
    }
}

// assimp gives a target's own positions, where glTF has offsets.
static void gather_morphs(gatherer *g, const struct aiMesh *from, float *weights) {
    for (unsigned m = 0; m < from->mNumAnimMeshes; m++) {
        const struct aiAnimMesh *target = from->mAnimMeshes[m];
        io_morph *morph = &g->raw.morphs[m];
        if (!morph->positions) {
            *morph = (io_morph){ai_name(g->c, &target->mName), new_floats(g, 3), NULL};
            // For FBX, assimp reports the weight at which the target is reached, not its own.
            weights[m] = g->c->format == AI_FBX ? 0 : finite_or_zero(target->mWeight);
        }
        bool fits = target->mVertices && target->mNumVertices == from->mNumVertices;
        for (size_t v = 0; fits && v < from->mNumVertices; v++) {
            struct aiVector3D to = target->mVertices[v];
            struct aiVector3D base = from->mVertices[v];
            struct aiVector3D offset = {to.x - base.x, to.y - base.y, to.z - base.z};
            if (is_finite(offset))
                store(morph->positions, g->first_vertex + v, offset);
        }
    }
}

static bool gather_face(gatherer *g, const struct aiMesh *from, unsigned index) {
    const struct aiFace *face = &from->mFaces[index];
    io_mesh *raw = &g->raw;
    if (face->mNumIndices < 2)
        return true;
    uint32_t *corners = raw->corners + g->corner_count;
    if (face->mNumIndices == 2) {
        corners = raw->lines + 2 * (size_t)raw->line_count++;
    } else {
        raw->face_sizes[raw->face_count++] = face->mNumIndices;
        g->corner_count += face->mNumIndices;
    }
    for (unsigned i = 0; i < face->mNumIndices; i++) {
        if (face->mIndices[i] >= from->mNumVertices)
            return IO_FAIL(g->c->error, SUP_ERROR_BAD_MESH,
                           "face %u names vertex %d, but there are %u", index,
                           (int)face->mIndices[i], from->mNumVertices);
        corners[i] = g->first_vertex + face->mIndices[i];
    }
    return true;
}

static bool gather_part(gatherer *g, const struct aiMesh *from) {
    io_mesh *raw = &g->raw;
    io_part part = {.object = raw->name,
                    .group = "",
                    .first_face = raw->face_count,
                    .first_line = raw->line_count};
    for (unsigned f = 0; f < from->mNumFaces; f++)
        if (!gather_face(g, from, f))
            return false;
    part.face_count = raw->face_count - part.first_face;
    part.line_count = raw->line_count - part.first_line;
    if (part.face_count > 0 || part.line_count > 0) {
        part.material = ai_material_of(g->c, from);
        raw->parts[raw->part_count++] = part;
    }
    return true;
}

static bool make_room(gatherer *g, const struct aiNode *node) {
    size_t vertices = 0, faces = 0, corners = 0, lines = 0;
    io_mesh *raw = &g->raw;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *from = g->c->scene->mMeshes[node->mMeshes[i]];
        vertices += from->mNumVertices;
        faces += from->mNumFaces;
        for (unsigned f = 0; f < from->mNumFaces; f++) {
            corners += from->mFaces[f].mNumIndices;
            lines += from->mFaces[f].mNumIndices == 2;
        }
        if (from->mNumAnimMeshes > raw->morph_count)
            raw->morph_count = from->mNumAnimMeshes;
    }
    if (corners > SUP_MAX_MESH_CORNERS || vertices > SUP_MAX_MESH_CORNERS + SUP_MAX_MESH_VERTICES)
        return IO_FAIL(g->c->error, SUP_ERROR_LIMIT, "has more than the limit of %u face corners",
                       SUP_MAX_MESH_CORNERS);
    io_arena *arena = &g->c->model->arena;
    raw->vertex_count = raw->source_count = (uint32_t)vertices;
    raw->positions = new_floats(g, 3);
    raw->normals = new_floats(g, 3);
    raw->morphs = IO_ARENA_NEW(&g->arena, io_morph, raw->morph_count);
    raw->face_sizes = IO_ARENA_NEW(arena, uint32_t, faces);
    raw->corners = IO_ARENA_NEW(&g->arena, uint32_t, corners);
    raw->lines = IO_ARENA_NEW(&g->arena, uint32_t, 2 * lines);
    raw->parts = IO_ARENA_NEW(arena, io_part, node->mNumMeshes);
    return true;
}

static bool add_mesh(gatherer *g, const struct aiNode *from, uint32_t node) {
    ai_converter *c = g->c;
    io_model *model = c->model;
    if (!make_room(g, from))
        return false;
    float *weights = IO_ARENA_NEW(&model->arena, float, g->raw.morph_count);
    for (unsigned i = 0; i < from->mNumMeshes; i++) {
        const struct aiMesh *part = c->scene->mMeshes[from->mMeshes[i]];
        if (!gather_positions(g, part) || !gather_part(g, part))
            return false;
        gather_paint(g, part);
        gather_morphs(g, part, weights);
        g->first_vertex += part->mNumVertices;
    }
    if (g->raw.part_count == 0)
        return true;
    io_mesh mesh;
    if (!ai_add_skin(c, from, node, &g->raw) ||
        !ai_weld(&g->raw, c->format == AI_PLY, &model->arena, &mesh, c->error) ||
        !io_mesh_triangulate(&mesh, &model->arena, c->error))
        return false;
    model->nodes[node].mesh = model->mesh_count;
    model->nodes[node].morph_weights = mesh.morph_count ? weights : NULL;
    *IO_APPEND(model->meshes, model->mesh_count) = mesh;
    return true;
}

bool ai_add_mesh(ai_converter *c, const struct aiNode *from, uint32_t node) {
    gatherer g = {.c = c, .raw.name = c->model->nodes[node].name};
    bool ok = add_mesh(&g, from, node);
    io_arena_free(&g.arena);
    return ok;
}
