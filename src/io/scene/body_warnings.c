#include "io/scene/body_warnings.h"

#include "io/model/posing.h"
#include "io/scene/params.h"
#include <math.h>

#define NEARLY_REACHED 0.995F // what rounds to 100%

static const char *const stiffness_keys[IO_STIFFNESS_KINDS] = {
    "stretch.stiffness", "shear.stiffness", "bend.stiffness",           "shape.frequency",
    "volume.stiffness",  "pressure",        "clones.rotation_stiffness"};

bool scene_is_off(const scene_value *value) {
    if (!value || !json_is_object(value->json))
        return !value || (json_is_number(value->json) && json_number_value(value->json) == 0);
    for (uint32_t i = 0; i < value->count; i++)
        if (!scene_is_off(&value->items[i]))
            return false;
    return value->count > 0;
}

static void warn_of_idle(scene_reader *reader, const scene_value *entry, const char *const *keys,
                         const char *reason) {
    for (; *keys; keys++) {
        const scene_value *value = scene_param_value(reader, entry, *keys);
        if (!scene_is_off(value))
            scene_warn(reader, value, "changes nothing: %s", reason);
    }
}

static void warn_of_idle_keys(scene_reader *reader, const scene_value *entry,
                              const sup_soft_body_def *def, const sup_soft_asset_info *info,
                              sup_body_mode mode) {
    if (mode != SUP_MODE_CLONES)
        warn_of_idle(reader, entry, IO_NAMES("clones"), "\"mode\" is not \"clones\"");
    if (mode == SUP_MODE_RIGID) {
        warn_of_idle(reader, entry,
                     IO_NAMES("stretch", "shear", "bend", "shape", "volume", "rest_length",
                              "rest_shape", "tear", "max_tears"),
                     "a rigid body has no springs");
        warn_of_idle(reader, entry, IO_NAMES("inertia.local_depth"), "a rigid body moves as one");
        if (def->self_collision)
            warn_of_idle(reader, entry, IO_NAMES("self_collision"), "a rigid body cannot fold");
        return;
    }
    if (def->max_tears > 0 && scene_is_off(scene_member(entry, "tear")))
        warn_of_idle(reader, entry, IO_NAMES("max_tears"), "\"tear\" is off");
    if (mode == SUP_MODE_CLONES) {
        warn_of_idle(reader, entry, IO_NAMES("shear", "bend"),
                     "clones resist that by \"clones\": {\"rotation_stiffness\": ...}");
        warn_of_idle(reader, entry, IO_NAMES("volume"), "clones enclose no volume");
        if (scene_param_value(reader, entry, "clones.grid"))
            warn_of_idle(reader, entry, IO_NAMES("subdivide"), "the clones stand on a \"grid\"");
        return;
    }
    if (info->length > 0)
        warn_of_idle(reader, entry, IO_NAMES("shear"), "lines have no quads");
    if (info->closed_parts == 0)
        warn_of_idle(reader, entry, IO_NAMES("volume.stiffness"), "no part of the mesh is closed");
}

static void warn_of_rigid_skin(scene_loader *loader, const scene_value *entry,
                               const io_scene_body *body) {
    if (body->mode != SUP_MODE_RIGID || !io_model_node_skin(&loader->scene->stage, body->node))
        return;
    const scene_value *pin = scene_member(entry, "pin"), *skin = scene_member(entry, "skin");
    if (pin || skin)
        scene_warn(loader->reader, pin ? pin : skin,
                   "a rigid body follows its mesh's node and not its skin");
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
    body->stiffness_advice = def->detail < 1 ? "raise \"detail\""
                             : def->substeps ? "raise \"substeps\", or set it to \"auto\""
                             : def->solver == SUP_SOLVER_FAST && def->max_substeps == 0
                                 ? "raise \"max_substeps\", or set \"solver\" to \"accurate\""
                                 : "raise \"max_substeps\"";
}

static void note_tear_room(scene_loader *loader, const scene_value *entry,
                           const sup_soft_body_def *def, const sup_soft_asset_info *info,
                           io_scene_body *body) {
    bool is_clones = body->mode == SUP_MODE_CLONES;
    const scene_value *place = scene_member(entry, def->max_tears ? "max_tears" : "tear");
    body->tear_room = def->max_tears ? def->max_tears : is_clones ? info->edges : info->vertices;
    if (place && !(is_clones && body->tear_room >= info->edges))
        body->tear_place = scene_place(loader->reader, &loader->scene->stage.arena, place);
}

void scene_review_body(scene_loader *loader, const scene_value *entry, const sup_soft_body_def *def,
                       io_scene_body *body) {
    scene_reader *reader = loader->reader;
    sup_soft_asset_info info = {.size = sizeof info};
    sup_soft_asset_get_info(def->asset, &info, NULL);
    warn_of_idle_keys(reader, entry, def, &info, body->mode);
    warn_of_rigid_skin(loader, entry, body);
    const scene_value *reach = scene_param_value(reader, entry, "clones.link_distance");
    if (body->mode == SUP_MODE_CLONES && info.vertices > 1 && info.edges == 0)
        scene_warn(reader, reach ? reach : entry,
                   "no clone has a link, so they will fall apart; raise \"link_distance\"");
    note_stiffnesses(loader, entry, def, body);
    note_tear_room(loader, entry, def, &info, body);
    const scene_value *room = scene_member(entry, "max_contacts");
    body->contact_place = scene_place(reader, &loader->scene->stage.arena, room ? room : entry);
}

static void check_body(io_scene_body *body, const sup_soft_body_stats *stats, const io_log *log) {
    body->stiffness_reached = fminf(body->stiffness_reached, stats->stiffness_reached);
    const float reached[IO_STIFFNESS_KINDS] = {stats->stretch_reached, stats->shear_reached,
                                               stats->bend_reached,    stats->shape_reached,
                                               stats->volume_reached,  stats->pressure_reached,
                                               stats->rotation_reached};
    for (int i = 0; i < IO_STIFFNESS_KINDS; i++) {
        if (!body->stiffness_places[i] || reached[i] >= NEARLY_REACHED)
            continue;
        io_say(log, IO_WARNING, "%s: %u substeps reach only %.2g%% of what this asks; %s",
               body->stiffness_places[i], stats->substeps, 100.0 * reached[i],
               body->stiffness_advice);
        body->stiffness_places[i] = NULL;
    }
    if (body->tear_place && stats->torn >= body->tear_room) {
        io_say(log, IO_WARNING,
               "%s: the room for %u tears is used up, so it stretches from here on; raise "
               "\"max_tears\"",
               body->tear_place, body->tear_room);
        body->tear_place = NULL;
    }
    if (body->contact_place && stats->dropped_contacts > 0) {
        io_say(log, IO_WARNING,
               "%s: the room for contacts is used up, so the shallowest are dropped and things may "
               "pass through each other; raise \"max_contacts\"",
               body->contact_place);
        body->contact_place = NULL;
    }
}

void io_scene_check_bodies(io_scene *scene, const io_log *log) {
    for (uint32_t i = 0; i < scene->body_count; i++) {
        io_scene_body *body = &scene->bodies[i];
        sup_soft_body_stats stats = {.size = sizeof stats};
        if (sup_soft_body_get_stats(scene->world, body->handle, &stats, NULL) == SUP_OK)
            check_body(body, &stats, log);
    }
}
