// Builds the stage: its nodes, and the models and meshes that they name.
#include "io/scene/loader.h"

#include "io/scene/looks.h"
#include "io/scene/meshes.h"
#include "io/scene/names.h"
#include "io/scene/node_order.h"
#include <math.h>
#include <string.h>

static void know_new_nodes(scene_loader *loader, uint32_t owner) {
    while (loader->node_count < loader->scene->stage.node_count)
        IO_APPEND(loader->nodes, loader->node_count)->owner = owner;
}

// `name` may be null.
static uint32_t add_node(scene_loader *loader, const char *name) {
    uint32_t node = io_model_add_node(&loader->scene->stage, name);
    know_new_nodes(loader, IO_NONE);
    if (name)
        scene_name_node(loader, name, node);
    return node;
}

// Before the model joins the stage, where the scene may rename and move its nodes.
static void keep_rig(scene_loader *loader, scene_node *owner, const io_model *model) {
    owner->rig = io_rig_of(&loader->reader->arena, model);
    owner->rig_nodes = IO_ARENA_NEW(&loader->reader->arena, uint32_t, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++)
        owner->rig_nodes[i] = loader->node_count + i;
}

// `later` more nodes have the same file, and each will add as much as this one did.
static void foresee_copies(scene_reader *reader, const scene_value *file, const double *before,
                           double later) {
    for (int total = 0; total < SCENE_TOTAL_COUNT; total++)
        scene_foresee(reader, file, (scene_total)total,
                      later * (reader->totals[total] - before[total]));
}

static void add_model(scene_loader *loader, const char *name, const scene_value *file,
                      double later) {
    io_model *stage = &loader->scene->stage;
    double before[SCENE_TOTAL_COUNT];
    memcpy(before, loader->reader->totals, sizeof before);
    uint32_t owner = add_node(loader, name);
    io_model model;
    io_model_init(&model);
    if (scene_read_model_file(loader, file, &model) &&
        scene_tally(loader->reader, file, SCENE_NODES, model.node_count + 1.0)) {
        foresee_copies(loader->reader, file, before, later);
        keep_rig(loader, &loader->nodes[owner], &model);
        loader->nodes[owner].clip_count = model.clip_count;
        loader->nodes[owner].first_clip = io_model_merge(stage, &model, owner).clip;
        know_new_nodes(loader, owner);
    } else {
        loader->nodes[owner].is_broken = loader->lacks_names = true;
    }
    loader->nodes[owner].model = file;
    io_model_free(&model);
}

// Adds to the uses of a file, and returns them.
static double count_use(json_t *uses, const scene_value *file, int change) {
    const char *reference = file ? json_string_value(file->json) : NULL;
    if (!reference)
        return 0;
    double count = json_number_value(json_object_get(uses, reference)) + change;
    json_object_set_new_nocheck(uses, reference, json_real(count));
    return count;
}

// Models come first, since any other item may name one of their nodes. Notes each one's node.
static void add_models(scene_loader *loader, const scene_value *list, uint32_t count,
                       uint32_t *nodes) {
    const scene_value *short_form = scene_member(loader->root, "model");
    if (short_form)
        add_model(loader, "model", short_form, 0);
    json_t *uses = json_object();
    for (uint32_t i = 0; i < count; i++)
        count_use(uses, scene_member(&list->items[i], "model"), 1);
    for (uint32_t i = 0; i < count; i++) {
        const scene_value *entry = &list->items[i], *file = scene_member(entry, "model");
        nodes[i] = IO_NONE;
        if (!file)
            continue;
        const char *name = scene_string(loader->reader, scene_member(entry, "name"));
        if (name && scene_look_up_node(loader, name) != IO_NONE)
            scene_error(loader->reader, entry, "the node \"%s\" already has a model", name);
        nodes[i] = loader->node_count;
        add_model(loader, name, file, count_use(uses, file, -1));
    }
    json_decref(uses);
    scene_name_model_nodes(loader);
}

// The node that an item without a model changes, or else a new one.
static uint32_t find_or_add_node(scene_loader *loader, const scene_value *entry) {
    const char *name = scene_string(loader->reader, scene_member(entry, "name"));
    if (!name || scene_look_up_node(loader, name) == IO_NONE)
        return add_node(loader, name);
    uint32_t node = scene_find_node(loader, scene_member(entry, "name"));
    if (node == IO_NONE || !loader->nodes[node].entry)
        return node;
    scene_error(loader->reader, scene_member(entry, "name"),
                "the node \"%s\" is also listed at line %u", name, loader->nodes[node].entry->line);
    return add_node(loader, NULL); // so that its other keys are checked too
}

static void give_mesh(scene_loader *loader, uint32_t index, const scene_value *mesh) {
    scene_node *known = &loader->nodes[index];
    io_node *node = &loader->scene->stage.nodes[index];
    node->mesh = scene_read_mesh(loader, mesh, &known->origin);
    node->skin = IO_NONE;
    node->morph_weights = NULL;
    known->is_broken |= node->mesh == IO_NONE;
}

// `visible` covers a node's own mesh and those of a model's nodes below it.
static void read_visibility(scene_loader *loader) {
    io_node *nodes = loader->scene->stage.nodes;
    bool *hides_children = IO_ARENA_NEW(&loader->reader->arena, bool, loader->node_count);
    for (uint32_t i = 0; i < loader->node_count; i++) {
        bool is_visible = loader->nodes[i].owner == IO_NONE || nodes[i].parent == IO_NONE ||
                          !hides_children[nodes[i].parent];
        bool is_given = scene_bool(loader->reader, scene_member(loader->nodes[i].entry, "visible"),
                                   &is_visible);
        hides_children[i] = !is_visible;
        if (is_given || !is_visible)
            nodes[i].hidden = !is_visible;
    }
}

void scene_read_nodes(scene_loader *loader) {
    const scene_value *list = scene_member(loader->root, "nodes");
    uint32_t count = scene_list(loader->reader, list);
    uint32_t *nodes = IO_ARENA_NEW(&loader->reader->arena, uint32_t, count);
    add_models(loader, list, count, nodes);
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i] != IO_NONE)
            loader->nodes[nodes[i]].entry = &list->items[i];
    for (uint32_t i = 0; i < count; i++) {
        const scene_value *entry = &list->items[i];
        if (!scene_object(loader->reader, entry, "node"))
            continue;
        uint32_t node = nodes[i] != IO_NONE ? nodes[i] : find_or_add_node(loader, entry);
        if (node == IO_NONE)
            continue;
        loader->nodes[node].entry = entry;
        if (scene_member(entry, "mesh"))
            give_mesh(loader, node, scene_member(entry, "mesh"));
        scene_read_looks(loader, node);
    }
    for (uint32_t node = 0; node < loader->node_count; node++) {
        const scene_value *parent = scene_member(loader->nodes[node].entry, "parent");
        if (parent)
            loader->scene->stage.nodes[node].parent = scene_find_node(loader, parent);
    }
    if (list)
        scene_tally(loader->reader, list, SCENE_NODES,
                    fmax(loader->node_count - loader->reader->totals[SCENE_NODES], 0));
    scene_order_nodes(loader);
    read_visibility(loader);
}
