#include "io/scene/loader.h"

#include "io/model/posing.h"
#include "io/scene/body_mesh.h"
#include "io/scene/meshes.h"
#include "io/scene/names.h"
#include "io/scene/params.h"
#include <math.h>

#define NEARLY_REACHED 0.995F // what rounds to 100%

static const char *const stiffness_keys[IO_STIFFNESS_KINDS] = {
    "stretch.stiffness", "shear.stiffness",  "bend.stiffness",
    "shape.frequency",   "volume.stiffness", "pressure"};

const char *const *io_material_names(io_arena *arena) {
    int count = 0;
    while (sup_material_name((sup_material)count))
        count++;
    const char **names = IO_ARENA_NEW(arena, const char *, count + 1);
    for (int i = 0; i < count; i++)
        names[i] = sup_material_name((sup_material)i);
    return names;
}

static sup_soft_asset_info asset_info(const sup_soft_body_def *def) {
    sup_soft_asset_info info = {.size = sizeof info};
    if (def->asset)
        sup_soft_asset_get_info(def->asset, &info, NULL);
    return info;
}

static scene_mode read_mode(scene_reader *reader, const scene_value *entry) {
    const scene_value *value = scene_member(entry, "mode");
    int mode = SCENE_MODE_OF_MESH;
    if (scene_choice(reader, value, "mode", IO_NAMES("surface", "line", "clones", "rigid"),
                     &mode) &&
        mode > SCENE_MODE_LINE) {
        scene_error(
            reader, value,
            "not supported in this version of Supple, which takes only \"surface\" and \"line\"");
        return SCENE_MODE_OF_MESH;
    }
    return (scene_mode)mode;
}

static void read_material(scene_reader *reader, const scene_value *entry, sup_soft_body_def *def) {
    sup_soft_asset_info info = asset_info(def);
    int material = info.length > 0 ? SUP_MATERIAL_ROPE
                   : info.closed   ? SUP_MATERIAL_RUBBER
                                   : SUP_MATERIAL_COTTON;
    scene_choice(reader, scene_member(entry, "material"), "material",
                 io_material_names(&reader->arena), &material);
    sup_soft_body_def_material(def, (sup_material)material, NULL);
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
    }
}

static void note_stiffnesses(scene_loader *loader, const scene_value *entry,
                             const sup_soft_body_def *def, io_scene_body *body) {
    for (int i = 0; i < IO_STIFFNESS_KINDS; i++) {
        const scene_value *value = scene_param_value(loader->reader, entry, stiffness_keys[i]);
        if (value)
            body->stiffness_places[i] =
                scene_place(loader->reader, &loader->scene->stage.arena, value);
    }
    body->stiffness_reached = 1;
    body->stiffness_advice = def->substeps ? "raise \"substeps\", or set it to \"auto\""
                             : def->solver == SUP_SOLVER_FAST && def->max_substeps == 0
                                 ? "raise \"max_substeps\", or set \"solver\" to \"accurate\""
                                 : "raise \"max_substeps\"";
}

static void warn_of_skinned_pins(scene_loader *loader, const scene_value *entry, uint32_t node) {
    const scene_value *pin = scene_member(entry, "pin");
    if (pin && io_model_node_skin(&loader->scene->stage, node))
        scene_warn(loader->reader, pin,
                   "in this version of Supple, pins follow the mesh's node and not its skin");
}

static void warn_of_idle_volume(scene_reader *reader, const scene_value *entry,
                                const sup_soft_body_def *def) {
    const scene_value *value = scene_param_value(reader, entry, "volume.stiffness");
    bool is_off = value && json_is_number(value->json) && json_number_value(value->json) == 0;
    if (value && !is_off && asset_info(def).closed_parts == 0)
        scene_warn(reader, value, "changes nothing: no part of the mesh is closed");
}

static void read_soft_body(scene_loader *loader, const scene_value *entry, json_t *taken) {
    scene_reader *reader = loader->reader;
    io_scene *scene = loader->scene;
    size_t errors = reader->error_count;
    if (!scene_check_param_keys(
            reader, entry, SUP_DEF_SOFT_BODY,
            IO_NAMES("name", "node", "mode", "material", "pin", "mass_map", "subdivide")))
        return;
    io_scene_body body = {0};
    identify(loader, entry, taken, &body);
    const scene_value *node = scene_member(entry, "node");
    scene_map_target target = scene_body_mesh(loader, entry, body.node, read_mode(reader, entry));
    body.mesh = target.mesh;

    sup_soft_body_def def = sup_soft_body_def_default();
    if (body.mesh && scene_count_vertices(loader, node, body.mesh->vertex_count))
        def.asset = scene_body_asset(loader, node, body.mesh);
    read_material(reader, entry, &def);
    def.pin = scene_read_map(reader, scene_member(entry, "pin"), &target);
    def.mass_map = scene_read_map(reader, scene_member(entry, "mass_map"), &target);
    scene_def params = {.kind = SUP_DEF_SOFT_BODY, .fields = &def, .target = &target};
    scene_read_params(reader, entry, &params);
    if (def.mass > 0 && scene_member(entry, "density"))
        scene_error(reader, scene_member(entry, "mass"), "give \"density\" or \"mass\", not both");
    if (!def.asset || reader->error_count > errors)
        return;

    def.node = scene->nodes[body.node];
    def.bindings = params.bindings;
    def.binding_count = params.binding_count;
    sup_error error;
    if (sup_soft_body_create(scene->world, &def, &body.handle, &error) != SUP_OK) {
        scene_error(reader, entry, "%s", error.message);
        return;
    }
    note_stiffnesses(loader, entry, &def, &body);
    warn_of_skinned_pins(loader, entry, body.node);
    warn_of_idle_volume(reader, entry, &def);
    *IO_APPEND(scene->bodies, scene->body_count) = body;
}

void scene_read_soft_bodies(scene_loader *loader) {
    const scene_value *list = scene_member(loader->root, "soft_bodies");
    json_t *taken = json_object();
    for (uint32_t i = 0, count = scene_list(loader->reader, list); i < count; i++)
        read_soft_body(loader, &list->items[i], taken);
    json_decref(taken);
}

void io_scene_check_stiffness(io_scene *scene, const io_log *log) {
    for (uint32_t b = 0; b < scene->body_count; b++) {
        io_scene_body *body = &scene->bodies[b];
        sup_soft_body_stats stats = {.size = sizeof stats};
        if (sup_soft_body_get_stats(scene->world, body->handle, &stats, NULL) != SUP_OK)
            continue;
        body->stiffness_reached = fminf(body->stiffness_reached, stats.stiffness_reached);
        const float reached[] = {stats.stretch_reached, stats.shear_reached,
                                 stats.bend_reached,    stats.shape_reached,
                                 stats.volume_reached,  stats.pressure_reached};
        for (int i = 0; i < IO_STIFFNESS_KINDS; i++) {
            if (!body->stiffness_places[i] || reached[i] >= NEARLY_REACHED)
                continue;
            io_say(log, IO_WARNING, "%s: %u substeps reach only %.2g%% of what this asks; %s",
                   body->stiffness_places[i], stats.substeps, 100.0 * reached[i],
                   body->stiffness_advice);
            body->stiffness_places[i] = NULL;
        }
    }
}
