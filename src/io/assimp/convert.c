// The node tree, with its units and axes.
#include "io/assimp/convert.h"

#include "io/support/file.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *ai_name(const ai_converter *c, const struct aiString *name) {
    return io_arena_utf8(&c->model->arena, name->data, strnlen(name->data, sizeof name->data));
}

uint32_t ai_find_node(const ai_converter *c, const char *name) {
    const json_t *index = json_object_get(c->nodes_by_name, name);
    return index ? (uint32_t)json_integer_value(index) : IO_NONE;
}

bool ai_matrix(const struct aiMatrix4x4 *from, sup_matrix *matrix) {
    const struct aiMatrix4x4 m = *from;
    *matrix = (sup_matrix){
        {m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
    return isfinite((double)m.a1 + m.b1 + m.c1 + m.a2 + m.b2 + m.c2 + m.a3 + m.b3 + m.c3 + m.a4 +
                    m.b4 + m.c4);
}

static double setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *all = scene->mMetaData;
    for (unsigned i = 0; all && i < all->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &all->mValues[i];
        if (strcmp(all->mKeys[i].data, key) != 0)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

// From the file's axes and unit, which it gives in centimetres. Only some versions of assimp put
// this in the root, so theirs is never used.
static struct aiMatrix4x4 fbx_root_matrix(const struct aiScene *scene) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    float metres = (float)(fabs(setting(scene, "UnitScaleFactor", 1)) / 100);
    float r[3][3] = {0};
    unsigned columns_used = 0;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (setting(scene, keys[row][0], row) == column) {
                r[row][column] = setting(scene, keys[row][1], 1) < 0 ? -metres : metres;
                columns_used |= 1U << column;
            }
        }
    }
    if (columns_used != 7)
        return (struct aiMatrix4x4){.a1 = metres, .b2 = metres, .c3 = metres, .d4 = 1};
    return (struct aiMatrix4x4){r[0][0], r[0][1], r[0][2], 0, r[1][0], r[1][1], r[1][2], 0,
                                r[2][0], r[2][1], r[2][2], 0, 0,       0,       0,       1};
}

typedef struct pending_node {
    const struct aiNode *node;
    uint32_t parent;
} pending_node;

static bool add_node(ai_converter *c, pending_node pending) {
    const struct aiNode *from = pending.node;
    bool is_root = pending.parent == IO_NONE;
    const char *name = ai_name(c, &from->mName);
    if (!json_object_get(c->nodes_by_name, name))
        json_object_set_new(c->nodes_by_name, name, json_integer(c->model->node_count));
    if (is_root || name[0] == '<') // assimp's inventions, such as <STL_BINARY>
        name = "";
    if (!*name && from->mNumMeshes > 0 && c->scene->mNumMeshes == 1)
        name = io_path_stem(&c->scratch, c->path);
    struct aiMatrix4x4 given =
        is_root && c->format == AI_FBX ? fbx_root_matrix(c->scene) : from->mTransformation;
    sup_matrix matrix;
    if (!ai_matrix(&given, &matrix))
        return IO_FAIL(c->error, SUP_ERROR_BAD_DATA, "node \"%s\": its transform is not finite",
                       name);
    uint32_t index = io_model_add_node(c->model, name);
    c->model->nodes[index].parent = pending.parent;
    c->model->nodes[index].transform = sup_transform_from_matrix(&matrix);
    return true;
}

// A skin belongs to one node, so only meshes without one are shared.
static bool add_or_share_mesh(ai_converter *c, const struct aiNode *from, uint32_t node,
                              json_t *first_users) {
    const char *key = (const char *)from->mMeshes;
    size_t key_size = from->mNumMeshes * sizeof *from->mMeshes;
    const json_t *first = json_object_getn(first_users, key, key_size);
    io_node *nodes = c->model->nodes;
    if (!first || nodes[json_integer_value(first)].skin != IO_NONE) {
        json_object_setn_new_nocheck(first_users, key, key_size, json_integer(node));
        return ai_add_mesh(c, from, node);
    }
    const io_node *other = &nodes[json_integer_value(first)];
    nodes[node].mesh = other->mesh;
    nodes[node].morph_weights = other->morph_weights;
    return true;
}

// Depth first. Bones are found by name, so every node is made before any mesh.
static bool add_nodes(ai_converter *c) {
    pending_node *stack = NULL;
    pending_node *made = NULL;
    size_t depth = 0;
    uint32_t count = 0;
    *IO_APPEND(stack, depth) = (pending_node){c->scene->mRootNode, IO_NONE};
    bool ok = true;
    while (ok && depth > 0) {
        pending_node next = stack[--depth];
        ok = add_node(c, next);
        for (unsigned i = next.node->mNumChildren; i-- > 0;)
            *IO_APPEND(stack, depth) = (pending_node){next.node->mChildren[i], count};
        *IO_APPEND(made, count) = next;
    }
    json_t *first_users = json_object();
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = made[i].node->mNumMeshes == 0 || add_or_share_mesh(c, made[i].node, i, first_users);
        if (!ok && *c->model->nodes[i].name)
            io_add_context(c->error, "node \"%s\"", c->model->nodes[i].name);
    }
    json_decref(first_users);
    free(made);
    free(stack);
    return ok;
}

bool ai_convert(ai_converter *c) {
    c->nodes_by_name = json_object();
    c->textures_by_path = json_object();
    c->materials = IO_ARENA_NEW(&c->scratch, uint32_t, c->scene->mNumMaterials);
    bool ok = !c->scene->mRootNode || (add_nodes(c) && ai_add_clips(c));
    json_decref(c->nodes_by_name);
    json_decref(c->textures_by_path);
    io_arena_free(&c->scratch);
    if (ok && c->model->mesh_count == 0 && c->model->clip_count == 0)
        return IO_FAIL(c->error, SUP_ERROR_BAD_MESH, "has no faces or lines; it is %s",
                       c->scene->mNumMeshes ? "a point cloud" : "empty, or cut short");
    return ok;
}
