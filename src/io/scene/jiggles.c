#include "io/scene/idle.h"
#include "io/scene/inertia.h"
#include "io/scene/mesh_objects.h"
#include "io/scene/names.h"
#include "io/scene/params.h"
#include "io/scene/rest_shapes.h"
#include <string.h>

static void read_pivot(scene_loader *loader, const scene_value *value, scene_def *params) {
    sup_jiggle_def *def = params->fields;
    if (!value)
        return;
    if (json_is_array(value->json) || scene_member(value, "keys")) {
        scene_read_param(loader->reader, value->parent, "pivot", params);
    } else if (!json_is_string(value->json)) {
        scene_expected(loader->reader, value, "a point, [x, y, z], or a node's name");
    } else {
        uint32_t node = scene_find_node(loader, value);
        if (node != IO_NONE)
            def->pivot_node = loader->scene->nodes[node];
    }
}

static void read_params(scene_reader *reader, const scene_value *entry, scene_def *params) {
    const sup_param *param;
    for (uint32_t i = 0; (param = sup_param_at(SUP_DEF_JIGGLE, i)) != NULL; i++) {
        if (strcmp(param->name, "mask") == 0)
            scene_read_map_param(reader, entry, param->name, params);
        else if (strcmp(param->name, "pivot") != 0)
            scene_read_param(reader, entry, param->name, params);
    }
}

static void read_jiggle(scene_loader *loader, const scene_value *entry) {
    scene_reader *reader = loader->reader;
    io_scene *scene = loader->scene;
    size_t errors = reader->error_count;
    if (!scene_check_param_keys(reader, entry, "jiggle"))
        return;
    io_scene_body body = {.kind = IO_JIGGLE};
    scene_map_target target = scene_read_mesh_object(loader, entry, &body);
    sup_jiggle_def def = sup_jiggle_def_default();
    scene_def params = {.kind = SUP_DEF_JIGGLE, .fields = &def, .target = &target};
    read_params(reader, entry, &params);
    read_pivot(loader, scene_member(entry, "pivot"), &params);
    scene_read_inertia(loader, entry, body.node, &def.inertia);
    if (target.mesh && target.origin.model == target.stage)
        scene_follow_node(loader, scene_member(entry, "node"), body.node, &target, &def.skin);
    if (!target.mesh || reader->error_count > errors)
        return;

    scene_warn_without(reader, entry, &params, "keep_length", IO_NAMES("pivot"));
    sup_mesh view = io_mesh_view(target.mesh);
    def.mesh = &view;
    def.node = scene->nodes[body.node];
    def.bindings = params.bindings;
    def.binding_count = params.binding_count;
    body.place = scene_place(loader->reader, &scene->stage.arena, entry);
    sup_error error;
    if (sup_jiggle_create(scene->world, &def, &body.jiggle, &error) == SUP_OK)
        *IO_APPEND(scene->bodies, scene->body_count) = body;
    else
        scene_error(reader, entry, "%s", error.message);
    scene_record(loader, SUP_RECORD_JIGGLE, &def, body.jiggle.id);
}

void scene_read_jiggles(scene_loader *loader) {
    const scene_value *list = scene_member(loader->root, "jiggles");
    for (uint32_t i = 0, count = scene_list(loader->reader, list); i < count; i++)
        read_jiggle(loader, &list->items[i]);
}
