#include "io/scene/loader.h"

#include "io/scene/body_mesh.h"
#include "io/scene/body_warnings.h"
#include "io/scene/clones.h"
#include "io/scene/filters.h"
#include "io/scene/idle.h"
#include "io/scene/inertia.h"
#include "io/scene/meshes.h"
#include "io/scene/names.h"
#include "io/scene/params.h"
#include "io/scene/proxy.h"
#include "io/scene/rest_shapes.h"
#include <string.h>

const char *const *io_material_names(io_arena *arena) {
    int count = 0;
    while (sup_material_name((sup_material)count))
        count++;
    const char **names = IO_ARENA_NEW(arena, const char *, count + 1);
    for (int i = 0; i < count; i++)
        names[i] = sup_material_name((sup_material)i);
    return names;
}

static scene_mode read_mode(scene_reader *reader, const scene_value *entry) {
    int mode = scene_member(entry, "clones") ? SCENE_MODE_CLONES : SCENE_MODE_OF_MESH;
    scene_choice(reader, scene_member(entry, "mode"), "mode",
                 IO_NAMES("surface", "line", "clones", "rigid"), &mode);
    return (scene_mode)mode;
}

static void read_material(scene_reader *reader, const scene_value *entry, sup_body_mode mode,
                          sup_soft_body_def *def) {
    sup_soft_asset_info info = {.size = sizeof info};
    if (def->asset)
        sup_soft_asset_get_info(def->asset, &info, NULL);
    int material = info.length > 0 ? SUP_MATERIAL_ROPE
                   : info.closed   ? SUP_MATERIAL_RUBBER
                                   : SUP_MATERIAL_COTTON;
    scene_choice(reader, scene_member(entry, "material"), "material",
                 io_material_names(&reader->arena), &material);
    sup_soft_body_def_material(def, (sup_material)material, NULL);
    if (mode == SUP_MODE_CLONES)
        def->shape.frequency = 0; // it would hold a torn lattice together
    if (!scene_is_off(scene_member(entry, "tear")))
        def->stretch.max_strain = 0; // tethers would keep it from tearing
}

// `taken` holds the line of each name and node that a body has.
static void claim(scene_reader *reader, const scene_value *value, json_t *taken, const char *what) {
    const json_t *line = json_object_get(taken, what);
    if (line)
        scene_error(reader, value, "the soft body at line %u already has %s",
                    (uint32_t)json_integer_value(line), what[0] == '#' ? "this node" : what);
    else
        json_object_set_new(taken, what, json_integer(value->line));
}

static void identify(scene_loader *loader, const scene_value *entry, json_t *taken,
                     io_scene_body *body) {
    scene_reader *reader = loader->reader;
    const scene_value *node = scene_require(reader, entry, "node");
    const scene_value *name = scene_member(entry, "name");
    size_t errors = reader->error_count;
    body->node = scene_find_node(loader, node);
    if (node && body->node != IO_NONE)
        claim(reader, node, taken, io_arena_print(&reader->arena, "#%u", body->node));
    if (!name && body->node != IO_NONE && reader->error_count == errors)
        name = node;
    const char *text = scene_string(reader, name);
    if (name && text) {
        body->name = io_arena_print(&loader->scene->stage.arena, "%s", text);
        claim(reader, name, taken, io_arena_print(&reader->arena, "the name \"%s\"", text));
        if (!json_object_get(loader->body_indices, text))
            json_object_set_new(loader->body_indices, text, json_null());
        if (body->node != IO_NONE)
            loader->nodes[body->node].body_name = body->name;
    }
}

// Gives the body its mode and meshes, and returns them cooked. Null after an error.
static const sup_soft_asset *read_asset(scene_loader *loader, const scene_value *entry,
                                        io_scene_body *body, scene_map_target *target) {
    scene_mode mode = read_mode(loader->reader, entry);
    body->mode = mode == SCENE_MODE_CLONES  ? SUP_MODE_CLONES
                 : mode == SCENE_MODE_RIGID ? SUP_MODE_RIGID
                                            : SUP_MODE_SOFT;
    *target = mode == SCENE_MODE_CLONES ? scene_read_clones(loader, entry, body)
                                        : scene_body_mesh(loader, entry, body->node, mode);
    body->mesh = scene_target_vertices(target);
    sup_soft_asset_def def = sup_soft_asset_def_default();
    const scene_value *reach = scene_param_value(loader->reader, entry, "clones.link_distance");
    if (scene_member(reach, "keys") || scene_member(reach, "map"))
        scene_error(loader->reader, reach,
                    "must be one number, as links are made once; to loosen some, give keys or a "
                    "map to \"stretch\": {\"stiffness\": ...} or to \"tear\"");
    else
        scene_read_params(loader->reader, entry,
                          &(scene_def){.kind = SUP_DEF_SOFT_ASSET, .fields = &def});
    const scene_value *clones = body->clone_mesh ? scene_member(entry, "clones") : NULL;
    const scene_value *place = clones ? clones : scene_member(entry, "node");
    if (!body->mesh || !scene_count_vertices(loader, place, target->mesh->vertex_count) ||
        (clones && body->mesh->vertex_count <= SUP_MAX_CLONES &&
         !scene_tally(loader->reader, clones, SCENE_CLONES, body->mesh->vertex_count)))
        return NULL;
    io_scene_asset asset = {body->mode, body->mesh, body->clone_mesh,
                            .link_distance = def.clones.link_distance};
    scene_read_proxy(loader->reader, entry, &asset);
    if (asset.proxy_vertices > 0)
        place = scene_param_value(loader->reader, entry, "proxy.vertices");
    return scene_body_asset(loader, place, asset);
}

// The library refuses what does not suit the mode, where a scene only warns of it.
static void drop_idle_params(sup_body_mode mode, sup_soft_body_def *def, scene_def *params) {
    uint32_t kept = 0;
    if (mode != SUP_MODE_CLONES)
        def->clones.rotation_stiffness = 0;
    if (mode == SUP_MODE_RIGID) {
        def->tear = 0;
        def->max_tears = 0;
    }
    for (uint32_t i = 0; i < params->binding_count; i++) {
        const char *name = params->bindings[i].param;
        if ((mode == SUP_MODE_CLONES || strcmp(name, "clones.rotation_stiffness") != 0) &&
            (mode != SUP_MODE_RIGID || strcmp(name, "tear") != 0))
            params->bindings[kept++] = params->bindings[i];
    }
    params->binding_count = kept;
}

static void read_soft_body(scene_loader *loader, const scene_value *entry, json_t *taken) {
    scene_reader *reader = loader->reader;
    io_scene *scene = loader->scene;
    size_t errors = reader->error_count;
    if (!scene_check_param_keys(reader, entry, "soft_body"))
        return;
    io_scene_body body = {0};
    identify(loader, entry, taken, &body);
    scene_map_target *target = &loader->targets[scene->body_count];
    sup_soft_body_def def = sup_soft_body_def_default();
    def.asset = read_asset(loader, entry, &body, target);
    read_material(reader, entry, body.mode, &def);
    scene_cover_overhang(&def);
    def.pin = scene_read_map(reader, scene_member(entry, "pin"), target);
    def.mass_map = scene_read_map(reader, scene_member(entry, "mass_map"), target);
    body.has_pins = def.pin || def.mass_map;
    if (body.mode != SUP_MODE_RIGID) {
        scene_read_rest_shapes(loader, scene_member(entry, "rest_shape"), body.node, target, &def);
        scene_follow_skin(loader, entry, body.node, target, &def);
    }
    scene_read_inertia(loader, entry, body.node, &def.inertia);
    scene_def params = {.kind = SUP_DEF_SOFT_BODY, .fields = &def, .target = target};
    scene_read_params(reader, entry, &params);
    scene_read_layers(reader, entry, &def.collides_with);
    def.colliders = scene_read_collider_list(loader, entry, &def.collider_count);
    if (def.mass > 0 && scene_member(entry, "density"))
        scene_error(reader, scene_member(entry, "mass"), "give \"density\" or \"mass\", not both");
    if (!def.asset || reader->error_count > errors)
        return;

    def.node = scene->nodes[body.node];
    drop_idle_params(body.mode, &def, &params);
    def.bindings = params.bindings;
    def.binding_count = params.binding_count;
    sup_error error;
    if (sup_soft_body_create(scene->world, &def, &body.handle, &error) != SUP_OK) {
        scene_error(reader, entry, "%s", error.message);
        return;
    }
    scene_record(loader, SUP_RECORD_SOFT_BODY, &def, body.handle.id);
    scene_review_body(loader, entry, &params, &body);
    json_object_set_new(loader->body_indices, body.name, json_integer(scene->body_count));
    body.place = scene_place(loader->reader, &scene->stage.arena, entry);
    *IO_APPEND(scene->bodies, scene->body_count) = body;
}

void scene_read_soft_bodies(scene_loader *loader) {
    const scene_value *list = scene_member(loader->root, "soft_bodies");
    uint32_t count = scene_list(loader->reader, list);
    loader->targets = IO_ARENA_NEW(&loader->reader->arena, scene_map_target, count);
    json_t *taken = json_object();
    for (uint32_t i = 0; i < count; i++)
        read_soft_body(loader, &list->items[i], taken);
    json_decref(taken);
}
