#include "io/scene/loader.h"

#include "io/scene/idle.h"
#include "io/scene/maps.h"
#include "io/scene/names.h"
#include "io/scene/params.h"
#include "io/support/spelling.h"
#include <math.h>

// Reads the `body` and `vertices` of an object. Null after an error, its own or the body's.
static const io_scene_body *read_end(scene_loader *loader, const scene_value *object,
                                     const sup_map **vertices) {
    scene_reader *reader = loader->reader;
    const scene_value *name = scene_require(reader, object, "body");
    const json_t *index = NULL;
    if (name && json_is_string(name->json))
        index = io_get_named(loader->body_indices, json_string_value(name->json));
    if (name && !index && !loader->lacks_names)
        scene_check_in_set(reader, name, "soft body", json_copy(loader->body_indices));
    bool is_made = json_is_integer(index);
    const scene_map_target unknown = {.stage = &loader->scene->stage};
    *vertices = scene_read_map(reader, scene_member(object, "vertices"),
                               is_made ? &loader->targets[json_integer_value(index)] : &unknown);
    return is_made ? &loader->scene->bodies[json_integer_value(index)] : NULL;
}

static const char *to_body(scene_reader *reader, const char *name) {
    return io_arena_print(&reader->arena, "to tie to the body, write \"to\": {\"body\": \"%s\"}",
                          name);
}

// A body's own node is a fair thing to tie it to: that makes pins that can break.
static bool read_node(scene_loader *loader, const scene_value *to, const io_scene_body *body,
                      sup_connector_def *def) {
    scene_reader *reader = loader->reader;
    const io_scene *scene = loader->scene;
    const char *name = json_string_value(to->json);
    if (scene_look_up_node(loader, name) == IO_NONE && io_get_named(loader->body_indices, name))
        return SCENE_FAIL(reader, to, "\"%s\" is not a node; %s", name, to_body(reader, name));
    uint32_t node = scene_find_node(loader, to);
    if (node == IO_NONE)
        return false;
    def->to.node = scene->nodes[node];
    const char *carried = loader->nodes[node].body_name;
    if (carried && body && body->node != node)
        scene_warn(reader, to, "this node does not move with the body that starts on it; %s",
                   to_body(reader, carried));
    return true;
}

static bool read_to(scene_loader *loader, const scene_value *to, const io_scene_body *body,
                    sup_connector_def *def) {
    if (json_is_string(to->json))
        return read_node(loader, to, body, def);
    if (!json_is_object(to->json))
        return scene_expected(loader->reader, to, "a node's name, or {\"body\": NAME}");
    scene_object(loader->reader, to, "connector.to");
    const io_scene_body *other = read_end(loader, to, &def->to.vertices);
    if (other)
        def->to.body = other->handle;
    return other != NULL;
}

static void read_connector(scene_loader *loader, const scene_value *entry) {
    scene_reader *reader = loader->reader;
    size_t errors = reader->error_count;
    if (!scene_check_param_keys(reader, entry, "connector"))
        return;
    const char *name = scene_string(reader, scene_member(entry, "name"));
    sup_connector_def def = sup_connector_def_default();
    const float never = def.release;
    const io_scene_body *body = read_end(loader, entry, &def.vertices);
    const scene_value *to = scene_member(entry, "to");
    bool has_end = !to || read_to(loader, to, body, &def);
    scene_def params = {.kind = SUP_DEF_CONNECTOR, .fields = &def};
    scene_read_params(reader, entry, &params);
    if (!body || !has_end || reader->error_count > errors)
        return;

    scene_warn_without(reader, entry, &params, "frequency", IO_NAMES("damping_ratio"));
    def.body = body->handle;
    def.release = (float)fmin(def.release + reader->time_offset, never);
    def.bindings = params.bindings;
    def.binding_count = params.binding_count;
    sup_error error;
    io_scene *scene = loader->scene;
    io_scene_connector made = {.name = io_arena_print(&scene->stage.arena, "%s", name ? name : "")};
    if (sup_connector_create(scene->world, &def, &made.handle, &error) != SUP_OK) {
        scene_error(reader, entry, "%s", error.message);
        return;
    }
    scene_record(loader, SUP_RECORD_CONNECTOR, &def, made.handle.id);
    made.place = scene_place(loader->reader, &scene->stage.arena, entry);
    *IO_APPEND(scene->connectors, scene->connector_count) = made;
}

void scene_read_connectors(scene_loader *loader) {
    const scene_value *list = scene_member(loader->root, "connectors");
    for (uint32_t i = 0, count = scene_list(loader->reader, list); i < count; i++)
        read_connector(loader, &list->items[i]);
}
