#include "io/scene/loader.h"

#include "io/scene/names.h"
#include "io/scene/params.h"

// In the order of sup_collider_shape.
static const char *const shapes[] = {"plane", "sphere", "capsule", "box", NULL};

// A collider on a mesh or in a model is taken to stand in for it.
static bool is_shown(const scene_loader *loader, uint32_t index) {
    if (index == IO_NONE)
        return true;
    const io_node *node = &loader->scene->stage.nodes[index];
    const scene_node *known = &loader->nodes[index];
    return !node->hidden && node->mesh == IO_NONE && known->owner == IO_NONE && !known->model;
}

static void read_collider(scene_loader *loader, const scene_value *entry) {
    scene_reader *reader = loader->reader;
    io_scene *scene = loader->scene;
    size_t errors = reader->error_count;
    if (!scene_check_param_keys(reader, entry, SUP_DEF_COLLIDER,
                                IO_NAMES("name", "node", "visible")))
        return;
    scene_string(reader, scene_member(entry, "name"));
    io_scene_collider collider = {.node = scene_find_node(loader, scene_member(entry, "node"))};
    collider.shown = is_shown(loader, collider.node);
    scene_bool(reader, scene_member(entry, "visible"), &collider.shown);

    sup_collider_def def = sup_collider_def_default();
    scene_def params = {.kind = SUP_DEF_COLLIDER, .fields = &def};
    int shape = 0;
    scene_one_of(reader, entry, shapes, &shape);
    scene_read_params(reader, entry, &params);
    if (reader->error_count > errors)
        return;
    def.shape = (sup_collider_shape)shape;
    def.bindings = params.bindings;
    def.binding_count = params.binding_count;
    if (collider.node != IO_NONE)
        def.node = scene->nodes[collider.node];
    sup_error error;
    if (sup_collider_create(scene->world, &def, &collider.handle, &error) == SUP_OK)
        *IO_APPEND(scene->colliders, scene->collider_count) = collider;
    else
        scene_error(reader, entry, "%s", error.message);
}

void scene_read_colliders(scene_loader *loader) {
    const scene_value *list = scene_member(loader->root, "colliders");
    for (uint32_t i = 0, count = scene_list(loader->reader, list); i < count; i++)
        read_collider(loader, &list->items[i]);
}
