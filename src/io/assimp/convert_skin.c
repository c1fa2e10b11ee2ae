// assimp lists the vertices of each bone; a model lists the joints of each vertex.
#include "io/assimp/convert.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_INFLUENCES 8U

typedef struct binder {
    ai_converter *c;
    io_mesh *mesh;
    io_skin skin;
    uint32_t *joint_of_node; // plus 1
} binder;

static uint16_t joint_for(binder *b, uint32_t node, const sup_matrix *inverse_bind) {
    if (!b->joint_of_node[node]) {
        b->skin.joints[b->skin.joint_count] = node;
        b->skin.inverse_binds[b->skin.joint_count] = *inverse_bind;
        b->joint_of_node[node] = ++b->skin.joint_count;
    }
    return (uint16_t)(b->joint_of_node[node] - 1);
}

// Keeps a vertex's influences in falling order, and drops the weakest.
static void add_influence(io_mesh *mesh, size_t vertex, uint16_t joint, float weight) {
    uint16_t *joints = mesh->joints + mesh->influences * vertex;
    float *weights = mesh->weights + mesh->influences * vertex;
    for (uint32_t i = 0; i < mesh->influences; i++)
        if (weights[i] > 0 && joints[i] == joint)
            return;
    for (uint32_t i = mesh->influences; i-- > 0 && weights[i] < weight;) {
        if (i + 1 < mesh->influences) {
            joints[i + 1] = joints[i];
            weights[i + 1] = weights[i];
        }
        joints[i] = joint;
        weights[i] = weight;
    }
}

static bool add_bone(binder *b, const struct aiMesh *part, const struct aiBone *bone,
                     size_t first_vertex) {
    const char *name = ai_name(b->c, &bone->mName);
    uint32_t node = ai_find_node(b->c, name);
    sup_matrix inverse_bind;
    if (node == IO_NONE)
        return IO_FAIL(b->c->error, SUP_ERROR_BAD_DATA, "its bone \"%s\" is not in the file", name);
    if (!ai_matrix(&bone->mOffsetMatrix, &inverse_bind))
        return IO_FAIL(b->c->error, SUP_ERROR_BAD_DATA, "the bind pose of \"%s\" is not finite",
                       name);
    uint16_t joint = joint_for(b, node, &inverse_bind);
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        struct aiVertexWeight given = bone->mWeights[i];
        if (given.mVertexId < part->mNumVertices && isfinite(given.mWeight))
            add_influence(b->mesh, first_vertex + given.mVertexId, joint, given.mWeight);
    }
    return true;
}

// A vertex that no bone moves stays with the mesh's own node.
static void normalize_weights(binder *b, uint32_t node) {
    const sup_matrix identity = sup_matrix_identity();
    io_mesh *mesh = b->mesh;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        float *weights = mesh->weights + mesh->influences * v;
        if (weights[0] == 0)
            add_influence(mesh, v, joint_for(b, node, &identity), 1);
        double sum = 0;
        for (uint32_t i = 0; i < mesh->influences; i++)
            sum += weights[i];
        for (uint32_t i = 0; i < mesh->influences; i++)
            weights[i] = (float)(weights[i] / sum);
    }
}

static void drop_unused_influences(io_mesh *mesh) {
    for (size_t v = 0; v < mesh->vertex_count; v++)
        if (mesh->weights[MOST_INFLUENCES * v + 4] > 0)
            return;
    mesh->influences = 4;
    for (size_t v = 1; v < mesh->vertex_count; v++) {
        memcpy(mesh->joints + 4 * v, mesh->joints + MOST_INFLUENCES * v, 4 * sizeof(uint16_t));
        memcpy(mesh->weights + 4 * v, mesh->weights + MOST_INFLUENCES * v, 4 * sizeof(float));
    }
}

bool ai_add_skin(ai_converter *c, const struct aiNode *from, uint32_t node, io_mesh *mesh) {
    io_model *model = c->model;
    size_t bones = 0;
    for (unsigned i = 0; i < from->mNumMeshes; i++)
        bones += c->scene->mMeshes[from->mMeshes[i]]->mNumBones;
    if (bones == 0)
        return true;
    if (bones > UINT16_MAX)
        return IO_FAIL(c->error, SUP_ERROR_LIMIT, "has more than the limit of %d bones",
                       UINT16_MAX);
    binder b = {c,
                mesh,
                {mesh->name, 0, IO_ARENA_NEW(&model->arena, uint32_t, bones + 1),
                 IO_ARENA_NEW(&model->arena, sup_matrix, bones + 1)},
                IO_ALLOCATE(uint32_t, model->node_count)};
    mesh->influences = MOST_INFLUENCES;
    mesh->joints =
        IO_ARENA_NEW(&c->scratch, uint16_t, (size_t)MOST_INFLUENCES * mesh->vertex_count);
    mesh->weights = IO_ARENA_NEW(&c->scratch, float, (size_t)MOST_INFLUENCES * mesh->vertex_count);
    bool ok = true;
    size_t first_vertex = 0;
    for (unsigned i = 0; i < from->mNumMeshes; i++) {
        const struct aiMesh *part = c->scene->mMeshes[from->mMeshes[i]];
        for (unsigned k = 0; ok && k < part->mNumBones; k++)
            ok = add_bone(&b, part, part->mBones[k], first_vertex);
        first_vertex += part->mNumVertices;
    }
    normalize_weights(&b, node);
    drop_unused_influences(mesh);
    free(b.joint_of_node);
    model->nodes[node].skin = model->skin_count;
    *IO_APPEND(model->skins, model->skin_count) = b.skin;
    return ok;
}
