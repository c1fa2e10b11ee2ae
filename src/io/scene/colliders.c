#include "io/scene/loader.h"

#include "io/scene/collider_meshes.h"
#include "io/scene/filters.h"
#include "io/scene/fitted.h"
#include "io/scene/heightfields.h"
#include "io/scene/names.h"
#include "io/scene/params.h"
#include <stdlib.h>

enum { FIT = SUP_COLLIDER_HEIGHTFIELD + 1 };

// In the order of sup_collider_shape, and then FIT.
static const char *const shapes[] = {"plane", "sphere",      "capsule", "box", "convex",
                                     "mesh",  "heightfield", "fit",     NULL};

// An item of `colliders`. It makes one collider, or several for the meshes or bones of a model.
typedef struct collider_item {
    const scene_value *entry, *shape;
    const char *name;
    uint32_t node;
    sup_collider_def def;
} collider_item;

// A collider on a mesh or in a model is taken to stand in for it.
static bool is_shown(const scene_loader *loader, uint32_t index) {
    if (index == IO_NONE)
        return true;
    const io_node *node = &loader->scene->stage.nodes[index];
    const scene_node *known = &loader->nodes[index];
    return !node->hidden && node->mesh == IO_NONE && known->owner == IO_NONE && !known->model;
}

// The name is known even if the collider has an error, so that a body's list adds no second one.
static const char *read_name(scene_loader *loader, const scene_value *entry) {
    const char *name = scene_string(loader->reader, scene_member(entry, "name"));
    if (!name)
        name = json_string_value(json_object_get(entry->json, "node"));
    if (name && !json_object_get(loader->collider_indices, name))
        json_object_set_new(loader->collider_indices, name, json_array());
    return name;
}

static bool create(scene_loader *loader, const collider_item *item, sup_collider_def def,
                   io_scene_collider collider) {
    io_scene *scene = loader->scene;
    if (collider.node != IO_NONE)
        def.node = scene->nodes[collider.node];
    sup_error error;
    if (sup_collider_create(scene->world, &def, &collider.handle, &error) != SUP_OK)
        return SCENE_FAIL(loader->reader, item->entry, "%s", error.message);
    scene_record(loader, SUP_RECORD_COLLIDER, &def, collider.handle.id);
    collider.name = io_arena_print(&scene->stage.arena, "%s", item->name ? item->name : "");
    if (item->name)
        json_array_append_new(json_object_get(loader->collider_indices, item->name),
                              json_integer(scene->collider_count));
    collider.place = scene_place(loader->reader, &scene->stage.arena, item->entry);
    *IO_APPEND(scene->colliders, scene->collider_count) = collider;
    return true;
}

static bool takes_mesh(const collider_item *item) {
    return item->def.shape == SUP_COLLIDER_CONVEX || item->def.shape == SUP_COLLIDER_MESH;
}

static void check_mesh_keys(scene_reader *reader, const collider_item *item) {
    if (!json_is_object(item->shape->json) || item->shape->count > 0)
        scene_error(reader, item->shape,
                    "must be {}, which takes the mesh of the collider's \"node\"; give a file or "
                    "a shape to that node");
    else if (!scene_member(item->entry, "node"))
        scene_error(reader, item->shape, "needs a \"node\" beside it, whose mesh it takes");
    const scene_value *visible = scene_member(item->entry, "visible");
    if (visible)
        scene_warn(reader, visible,
                   "changes nothing: this collider is drawn by its node's mesh, so set "
                   "\"visible\" on the node");
}

static void create_from_meshes(scene_loader *loader, const collider_item *item) {
    uint32_t *nodes = scene_collider_nodes(loader, item->entry, item->node, NULL);
    bool ok = !item->def.inside || nodes[0] == IO_NONE || nodes[1] == IO_NONE ||
              SCENE_FAIL(loader->reader, scene_member(item->entry, "inside"),
                         "a body cannot be inside each of the model's meshes; name one as the "
                         "\"node\", or give the file as a \"mesh\" to take them all as one");
    for (const uint32_t *node = nodes; ok && *node != IO_NONE; node++) {
        sup_collider_def def = item->def;
        ok = scene_take_collider_mesh(loader, item->shape, *node, &def) &&
             create(loader, item, def, (io_scene_collider){.node = *node});
    }
    free(nodes);
}

static void create_from_shape(scene_loader *loader, const collider_item *item, bool shown) {
    io_scene *scene = loader->scene;
    bool is_terrain = item->def.shape == SUP_COLLIDER_HEIGHTFIELD;
    io_scene_collider collider = {.node = item->node, .shown = shown && !is_terrain};
    if (create(loader, item, item->def, collider) && shown && is_terrain)
        scene->colliders[scene->collider_count - 1].terrain =
            scene_make_terrain(loader, item->shape, item->node, item->name, &item->def);
}

static void create_fitted(scene_loader *loader, const collider_item *item, bool shown) {
    if (item->def.inside)
        scene_error(loader->reader, scene_member(item->entry, "inside"),
                    "a body cannot be inside each of the fitted capsules");
    uint32_t count;
    const sup_fitted_capsule *fitted = scene_fit_capsules(loader, item->entry, item->node, &count);
    sup_collider_def def = item->def;
    def.shape = SUP_COLLIDER_CAPSULE;
    for (uint32_t i = 0; i < count; i++) {
        def.capsule.from = fitted[i].from;
        def.capsule.to = fitted[i].to;
        def.capsule.radius = fitted[i].radius;
        def.capsule.end_radius = fitted[i].end_radius;
        if (!create(loader, item, def,
                    (io_scene_collider){.node = fitted[i].joint, .shown = shown}))
            return;
    }
}

static void read_collider(scene_loader *loader, const scene_value *entry) {
    scene_reader *reader = loader->reader;
    size_t errors = reader->error_count;
    if (!scene_check_param_keys(reader, entry, "collider"))
        return;
    collider_item item = {.entry = entry, .def = sup_collider_def_default()};
    item.name = read_name(loader, entry);
    item.node = scene_find_node(loader, scene_member(entry, "node"));
    bool shown = is_shown(loader, item.node);
    scene_bool(reader, scene_member(entry, "visible"), &shown);

    scene_def params = {.kind = SUP_DEF_COLLIDER, .fields = &item.def};
    int shape = 0;
    item.shape = scene_one_of(reader, entry, shapes, &shape);
    item.def.shape = (sup_collider_shape)shape;
    scene_read_params(reader, entry, &params);
    item.def.bindings = params.bindings;
    item.def.binding_count = params.binding_count;
    scene_read_layers(reader, entry, &item.def.collides_with);
    if (item.shape && takes_mesh(&item))
        check_mesh_keys(reader, &item);
    if (item.shape && shape == SUP_COLLIDER_HEIGHTFIELD) {
        scene_read_heights(loader, item.shape, &item.def);
        if (item.node != IO_NONE && loader->scene->stage.nodes[item.node].mesh == IO_NONE)
            loader->nodes[item.node].lends_look = true;
    }
    if (reader->error_count > errors)
        return;
    if (shape == FIT)
        create_fitted(loader, &item, shown);
    else if (!takes_mesh(&item))
        create_from_shape(loader, &item, shown);
    else if (item.node != IO_NONE)
        create_from_meshes(loader, &item);
}

void scene_read_colliders(scene_loader *loader) {
    const scene_value *list = scene_member(loader->root, "colliders");
    for (uint32_t i = 0, count = scene_list(loader->reader, list); i < count; i++)
        read_collider(loader, &list->items[i]);
}
