#include "io/scene/names.h"

#include "io/model/twins.h"
#include "io/support/spelling.h"
#include <string.h>

enum { MOST_WARNINGS_WITH_ADVICE = 100 };

uint32_t scene_look_up_node(const scene_loader *loader, const char *name) {
    io_arena arena = {0};
    const json_t *index = json_object_get(loader->node_indices, io_composed(&arena, name));
    io_arena_free(&arena);
    return index ? (uint32_t)json_integer_value(index) : IO_NONE;
}

void scene_name_node(scene_loader *loader, const char *name, uint32_t node) {
    json_object_set_new_nocheck(loader->node_indices, io_composed(&loader->reader->arena, name),
                                json_integer(node));
}

static void offer_name(scene_loader *loader, const char *name, uint32_t node) {
    uint32_t holder = scene_look_up_node(loader, name);
    if (holder == IO_NONE)
        scene_name_node(loader, name, node);
    else if (holder != node && holder != SCENE_SEVERAL_NODES &&
             loader->nodes[holder].owner != IO_NONE)
        scene_name_node(loader, name, SCENE_SEVERAL_NODES);
}

static const char *numbered(scene_loader *loader, uint32_t node) {
    return io_arena_print(&loader->reader->arena, "#%u",
                          loader->scene->stage.nodes[node].source_index);
}

static const char *qualified(scene_loader *loader, uint32_t node, const char *name) {
    const io_node *owner = &loader->scene->stage.nodes[loader->nodes[node].owner];
    return io_arena_print(&loader->reader->arena, "%s/%s", owner->name, name);
}

const char *scene_node_name(scene_loader *loader, uint32_t node) {
    const char *name = loader->scene->stage.nodes[node].name;
    if (loader->nodes[node].owner == IO_NONE || scene_look_up_node(loader, name) == node)
        return name;
    if (scene_look_up_node(loader, qualified(loader, node, name)) == node)
        return qualified(loader, node, name);
    name = numbered(loader, node);
    return scene_look_up_node(loader, name) == node ? name : qualified(loader, node, name);
}

// Blender's X3D exporter calls an object NAME_TRANSFORM, and the scene may call it NAME.
static void offer_plain_names(scene_loader *loader) {
    json_t *taken = json_copy(loader->node_indices);
    for (uint32_t node = 0; node < loader->scene->stage.node_count; node++) {
        const char *name = loader->scene->stage.nodes[node].name;
        size_t length = io_plain_name_length(name);
        if (loader->nodes[node].owner == IO_NONE || strcmp(name + length, "_TRANSFORM") != 0)
            continue;
        const char *plain = io_arena_print(&loader->reader->arena, "%.*s", (int)length, name);
        const char *names[] = {plain, qualified(loader, node, plain)};
        for (int i = 0; i < 2; i++)
            if (!io_get_named(taken, names[i]))
                offer_name(loader, names[i], node);
    }
    json_decref(taken);
}

void scene_name_model_nodes(scene_loader *loader) {
    io_model *stage = &loader->scene->stage;
    for (uint32_t node = 0; node < stage->node_count; node++) {
        if (loader->nodes[node].owner == IO_NONE)
            continue;
        const char *names[] = {stage->nodes[node].name, numbered(loader, node)};
        for (int i = *names[0] ? 0 : 1; i < 2; i++) {
            offer_name(loader, names[i], node);
            offer_name(loader, qualified(loader, node, names[i]), node);
        }
    }
    offer_plain_names(loader);
    // Players find a baked node by its name, so two copies of a model must not share theirs.
    for (uint32_t node = 0; node < stage->node_count; node++) {
        const char **name = &stage->nodes[node].name;
        if (loader->nodes[node].owner != IO_NONE && scene_look_up_node(loader, *name) != node &&
            scene_look_up_node(loader, qualified(loader, node, *name)) == node)
            *name = io_arena_print(&stage->arena, "%s", qualified(loader, node, *name));
    }
}

static const char **list_names(scene_loader *loader, bool of_models_only) {
    const char **names = IO_ARENA_NEW(&loader->reader->arena, const char *, loader->node_count + 1);
    for (uint32_t node = 0, count = 0; node < loader->node_count; node++) {
        const char *name = scene_node_name(loader, node);
        if (*name && !loader->scene->stage.nodes[node].is_twin &&
            (!of_models_only || loader->nodes[node].owner != IO_NONE))
            names[count++] = name;
    }
    return names;
}

uint32_t scene_find_node(scene_loader *loader, const scene_value *value) {
    const char *name = scene_string(loader->reader, value);
    uint32_t node = name ? scene_look_up_node(loader, name) : IO_NONE;
    if (node == SCENE_SEVERAL_NODES) {
        scene_error(loader->reader, value,
                    "several nodes are called \"%s\"; write NODE/NAME, where NODE has the model, "
                    "or NODE/#INDEX with the index that `supple info` shows",
                    name);
        return IO_NONE;
    }
    if (node != IO_NONE) {
        loader->nodes[node].is_used = true;
    } else if (name && !loader->lacks_names) {
        if (!loader->node_names)
            loader->node_names = list_names(loader, false);
        scene_unknown(loader->reader, value, "node", name, loader->node_names);
    }
    return node;
}

void scene_warn_of_idle_nodes(scene_loader *loader) {
    const char **names = list_names(loader, true);
    for (uint32_t i = 0, warnings = 0; names[0] && i < loader->node_count; i++) {
        const scene_node *known = &loader->nodes[i];
        const io_node *node = &loader->scene->stage.nodes[i];
        if (!known->entry || known->owner != IO_NONE || known->model || known->is_used ||
            node->mesh != IO_NONE || node->parent != IO_NONE)
            continue;
        const char *nearest =
            warnings++ < MOST_WARNINGS_WITH_ADVICE ? io_nearest_name(node->name, names) : NULL;
        scene_warn(loader->reader, known->entry,
                   "no model has a node called \"%s\", so this is a new one, which nothing uses%s",
                   node->name,
                   nearest
                       ? io_arena_print(&loader->reader->arena, "; did you mean \"%s\"?", nearest)
                       : "");
    }
}
