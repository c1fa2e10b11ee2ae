// Finds twins and their originals by name, and takes the twins out of the model.
#include "io/model/twins.h"

#include "io/model/posing.h"
#include "io/model/twin_match.h"
#include <stdlib.h>
#include <string.h>

// Where a mesh's name may be written, the likeliest first.
enum { BY_NODE, BY_OWNER, BY_MESH, BY_PART, WAYS };

typedef struct pair {
    const char *name; // the original's
    io_twin_side twin, originals[WAYS];
} pair;

typedef struct finder {
    io_model *model;
    json_t *indices; // of the pairs, by name
    pair *pairs;
    uint32_t pair_count;
    uint32_t *owners; // [node]: the node without a mesh that it stands for, or IO_NONE
    bool *is_weighed; // [node]: its mesh has weights that are its own
} finder;

bool io_is_twin_name(const char *name) {
    return strncmp(name, IO_TWIN_PREFIX, strlen(IO_TWIN_PREFIX)) == 0;
}

static size_t less_ending(const char *name, size_t length, const char *ending) {
    size_t cut = strlen(ending);
    return length > cut && memcmp(name + length - cut, ending, cut) == 0 ? length - cut : length;
}

size_t io_plain_name_length(const char *name) {
    size_t whole = strlen(name), length = less_ending(name, whole, "_TRANSFORM");
    return length < whole ? less_ending(name, length, "_ifs") : whole;
}

float *io_twin_weights(const io_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        if (mesh->attributes[i].components == 2 &&
            strcmp(mesh->attributes[i].name, IO_TWIN_ATTRIBUTE) == 0)
            return mesh->attributes[i].values;
    return NULL;
}

// The nearest named node above each, unless there is a mesh on the way.
static uint32_t *find_owners(const io_model *model) {
    uint32_t *owners = IO_ALLOCATE(uint32_t, model->node_count);
    for (uint32_t n = 0; n < model->node_count; n++) {
        uint32_t parent = model->nodes[n].parent;
        if (parent == IO_NONE || model->nodes[parent].mesh != IO_NONE)
            owners[n] = IO_NONE;
        else
            owners[n] = *model->nodes[parent].name ? parent : owners[parent];
    }
    return owners;
}

static const char *name_of(const finder *f, uint32_t node, int way) {
    const io_node *nodes = f->model->nodes;
    if (way == BY_OWNER)
        return f->owners[node] == IO_NONE ? "" : nodes[f->owners[node]].name;
    return way == BY_NODE ? nodes[node].name : f->model->meshes[nodes[node].mesh].name;
}

static pair *find_pair(const finder *f, const char *name) {
    const json_t *index = json_object_getn(f->indices, name, io_plain_name_length(name));
    return index ? &f->pairs[json_integer_value(index)] : NULL;
}

static bool offer_twin(finder *f, const char *name, io_twin_piece piece) {
    if (!io_is_twin_name(name))
        return false;
    name += strlen(IO_TWIN_PREFIX);
    pair *found = find_pair(f, name);
    if (!found) {
        found = IO_APPEND(f->pairs, f->pair_count);
        found->name =
            io_arena_print(&f->model->arena, "%.*s", (int)io_plain_name_length(name), name);
        json_object_set_new_nocheck(f->indices, found->name, json_integer(f->pair_count - 1));
    }
    *IO_APPEND(found->twin.pieces, found->twin.count) = piece;
    return true;
}

static void find_twins(finder *f, uint32_t node) {
    bool *is_twin = &f->model->nodes[node].is_twin;
    for (int way = 0; way < BY_PART && !*is_twin; way++)
        *is_twin = offer_twin(f, name_of(f, node, way), (io_twin_piece){node, IO_NONE});
    const io_mesh *mesh = &f->model->meshes[f->model->nodes[node].mesh];
    uint32_t parts = 0;
    for (uint32_t p = 0; !*is_twin && p < mesh->part_count; p++)
        parts += offer_twin(f, mesh->parts[p].object, (io_twin_piece){node, p});
    *is_twin |= parts > 0 && parts == mesh->part_count;
}

static void offer_original(const finder *f, const char *name, int way, io_twin_piece piece) {
    pair *found = find_pair(f, name);
    if (found)
        *IO_APPEND(found->originals[way].pieces, found->originals[way].count) = piece;
}

bool io_has_twin_parts(const io_mesh *mesh) {
    for (uint32_t p = 0; p < mesh->part_count; p++)
        if (io_is_twin_name(mesh->parts[p].object))
            return true;
    return false;
}

static void find_originals(const finder *f, uint32_t node) {
    const io_mesh *mesh = &f->model->meshes[f->model->nodes[node].mesh];
    for (int way = io_has_twin_parts(mesh) ? BY_PART : 0; way < BY_PART; way++)
        offer_original(f, name_of(f, node, way), way, (io_twin_piece){node, IO_NONE});
    for (uint32_t p = 0; p < mesh->part_count; p++)
        offer_original(f, mesh->parts[p].object, BY_PART, (io_twin_piece){node, p});
}

// Nodes that share a mesh may have different twins, so all but the first get a copy.
static void make_room_for_weights(const finder *f, uint32_t node) {
    io_model *model = f->model;
    if (f->is_weighed[node])
        return;
    f->is_weighed[node] = true;
    io_mesh mesh = model->meshes[model->nodes[node].mesh];
    const float *earlier = io_twin_weights(&mesh);
    io_attribute *list = IO_ARENA_NEW(&model->arena, io_attribute, mesh.attribute_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh.attribute_count; i++)
        if (strcmp(mesh.attributes[i].name, IO_TWIN_ATTRIBUTE) != 0)
            list[count++] = mesh.attributes[i];
    list[count] = (io_attribute){IO_TWIN_ATTRIBUTE, 2,
                                 IO_ARENA_NEW(&model->arena, float, 2 * (size_t)mesh.vertex_count)};
    mesh.attributes = list;
    mesh.attribute_count = count + 1;
    if (earlier) {
        model->nodes[node].mesh = model->mesh_count;
        (void)IO_APPEND(model->meshes, model->mesh_count);
    }
    model->meshes[model->nodes[node].mesh] = mesh;
}

static bool absorb_pair(const finder *f, const pair *p, const sup_matrix *matrices,
                        const char *path, const io_log *log, sup_error *error) {
    io_model *model = f->model;
    io_twin found = {io_arena_print(&model->arena, IO_TWIN_PREFIX "%s", p->name), p->name, IO_NONE,
                     0};
    int way = 0;
    while (way < WAYS && p->originals[way].count == 0)
        way++;
    if (way == WAYS) {
        io_say(log, IO_WARNING, "%s: the twin \"%s\" is left out, as no mesh is called \"%s\"",
               path, found.name, p->name);
        return true;
    }
    io_twin_side original = p->originals[way];
    found.node = original.pieces->node;
    for (uint32_t i = 0; i < original.count; i++)
        make_room_for_weights(f, original.pieces[i].node);
    if (!io_match_twin(model, matrices, original, p->twin, &found, error))
        return false;
    model->twins[model->twin_count++] = found;
    return true;
}

// Flattening leaves twins out. If one object is left, the mesh takes its name, as in any OBJ.
static bool cut_twin_parts(io_model *model, uint32_t node, const sup_matrix *identities,
                           sup_error *error) {
    io_mesh cut;
    if (!io_model_flatten(model, node, 1, identities, NULL, &cut, error))
        return false;
    bool is_one = *cut.parts->object;
    for (uint32_t p = 1; p < cut.part_count; p++)
        is_one &= strcmp(cut.parts[p].object, cut.parts->object) == 0;
    if (is_one && strcmp(model->nodes[node].name, cut.name) == 0)
        model->nodes[node].name = cut.name = cut.parts->object;
    model->meshes[model->nodes[node].mesh] = cut;
    return true;
}

static void drop_morph_channels(io_model *model) {
    for (io_clip *clip = model->clips; clip && clip < model->clips + model->clip_count; clip++) {
        uint32_t kept = 0;
        for (uint32_t c = 0; c < clip->channel_count; c++)
            if (clip->channels[c].property != SUP_PROPERTY_MORPH_WEIGHTS ||
                !model->nodes[clip->channels[c].node].is_twin)
                clip->channels[kept++] = clip->channels[c];
        clip->channel_count = kept;
    }
}

// A VRM's data counts its meshes, so there they stay in the list.
static void drop_twin_meshes(io_model *model) {
    bool *is_dropped = IO_ALLOCATE(bool, model->mesh_count);
    for (io_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        node->is_twin |= io_is_twin_name(node->name);
        if (node->is_twin && node->mesh != IO_NONE) {
            is_dropped[node->mesh] = !model->first_avatar;
            node->mesh = node->skin = IO_NONE;
            node->morph_weights = NULL;
        }
    }
    for (uint32_t n = 0; n < model->node_count; n++)
        if (model->nodes[n].mesh != IO_NONE)
            is_dropped[model->nodes[n].mesh] = false;
    uint32_t *indices = IO_ALLOCATE(uint32_t, model->mesh_count), kept = 0;
    for (uint32_t m = 0; m < model->mesh_count; m++)
        if (!is_dropped[m])
            model->meshes[indices[m] = kept++] = model->meshes[m];
    model->mesh_count = kept;
    for (uint32_t n = 0; n < model->node_count; n++)
        if (model->nodes[n].mesh != IO_NONE)
            model->nodes[n].mesh = indices[model->nodes[n].mesh];
    free(indices);
    free(is_dropped);
}

static bool absorb(const finder *f, const char *path, const io_log *log, sup_error *error) {
    io_model *model = f->model;
    for (uint32_t n = 0; n < model->node_count; n++)
        if (model->nodes[n].mesh != IO_NONE && !model->nodes[n].is_twin)
            find_originals(f, n);
    sup_matrix *matrices = IO_ALLOCATE(sup_matrix, model->node_count);
    io_model_world_matrices(model, NULL, matrices);
    model->twins = IO_ARENA_NEW(&model->arena, io_twin, f->pair_count);
    bool ok = true;
    for (uint32_t i = 0; ok && i < f->pair_count; i++)
        ok = absorb_pair(f, &f->pairs[i], matrices, path, log, error);
    drop_morph_channels(model);
    drop_twin_meshes(model);
    for (uint32_t n = 0; ok && n < model->node_count; n++) {
        matrices[n] = sup_matrix_identity();
        if (model->nodes[n].mesh != IO_NONE &&
            io_has_twin_parts(&model->meshes[model->nodes[n].mesh]))
            ok = cut_twin_parts(model, n, matrices, error);
    }
    free(matrices);
    return ok;
}

bool io_absorb_twins(io_model *model, const char *path, const io_log *log, sup_error *error) {
    finder f = {.model = model,
                .indices = json_object(),
                .owners = find_owners(model),
                .is_weighed = IO_ALLOCATE(bool, model->node_count)};
    for (uint32_t n = 0; n < model->node_count; n++)
        if (model->nodes[n].mesh != IO_NONE)
            find_twins(&f, n);
    bool ok = f.pair_count == 0 || absorb(&f, path, log, error);
    for (uint32_t i = 0; i < f.pair_count; i++) {
        free(f.pairs[i].twin.pieces);
        for (int way = 0; way < WAYS; way++)
            free(f.pairs[i].originals[way].pieces);
    }
    free(f.pairs);
    free(f.owners);
    free(f.is_weighed);
    json_decref(f.indices);
    return ok;
}
