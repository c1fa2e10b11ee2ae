#include "io/scene/body_warnings.h"

#include "io/model/posing.h"
#include "io/scene/idle.h"
#include <math.h>

#define NEARLY_REACHED 0.995F // what rounds to 100%

static const char *const stiffness_keys[IO_STIFFNESS_KINDS] = {
    "stretch.stiffness", "shear.stiffness", "bend.stiffness",           "shape.frequency",
    "volume.stiffness",  "pressure",        "clones.rotation_stiffness"};

static void review_rigid(scene_reader *reader, const scene_value *entry) {
    scene_warn_of_idle(reader, entry,
                       IO_NAMES("stretch", "shear", "bend", "shape", "volume", "rest_length",
                                "rest_shape", "tear", "max_tears"),
                       "a rigid body has no springs");
    scene_warn_of_idle(reader, entry, IO_NAMES("inertia.local_depth"), "a rigid body moves as one");
    scene_warn_of_idle(reader, entry, IO_NAMES("self_collision"), "a rigid body cannot fold");
}

static void review_clones(scene_reader *reader, const scene_value *entry) {
    scene_warn_of_idle(reader, entry, IO_NAMES("shear", "bend"),
                       "clones resist that by \"clones\": {\"rotation_stiffness\": ...}");
    scene_warn_of_idle(reader, entry, IO_NAMES("volume"), "clones enclose no volume");
    if (scene_param_value(reader, entry, "clones.grid"))
        scene_warn_of_idle(reader, entry, IO_NAMES("subdivide"), "the clones stand on a \"grid\"");
}

static void review_surface_or_line(scene_reader *reader, const scene_value *entry,
                                   const scene_def *params, const sup_soft_asset_info *info) {
    if (info->quads == 0)
        scene_warn_of_idle(reader, entry, IO_NAMES("shear"),
                           info->length > 0
                               ? "lines have no quads"
                               : "the mesh has no quads; triangles resist shear by \"stretch\"");
    else
        scene_warn_without(reader, entry, params, "shear.stiffness",
                           IO_NAMES("shear.damping", "shear.elastic_limit"));
    scene_warn_without(reader, entry, params, "bend.stiffness",
                       IO_NAMES("bend.damping", "bend.elastic_limit"));
    if (info->closed_parts == 0)
        scene_warn_of_idle(reader, entry, IO_NAMES("volume.stiffness", "volume.damping"),
                           "no part of the mesh is closed");
    else if (scene_stays_zero(params, "pressure"))
        scene_warn_without(reader, entry, params, "volume.stiffness", IO_NAMES("volume.damping"));
}

// What surfaces, lines and clones share.
static void review_springs(scene_loader *loader, const scene_value *entry, const scene_def *params,
                           const io_scene_body *body) {
    scene_reader *reader = loader->reader;
    const sup_soft_body_def *def = params->fields;
    if (scene_stays_zero(params, "clones.rotation_stiffness"))
        scene_warn_without(reader, entry, params, "stretch.stiffness",
                           IO_NAMES("stretch.damping", "stretch.elastic_limit"));
    scene_warn_without(reader, entry, params, "shape.frequency",
                       IO_NAMES("shape.damping_ratio", "shape.keep_volume", "shape.elastic_limit"));
    if (def->max_tears > 0 && scene_is_off(scene_member(entry, "tear")))
        scene_warn_of_idle(reader, entry, IO_NAMES("max_tears"), "\"tear\" is off");
    if (!body->has_pins && !scene_member(loader->root, "connectors"))
        scene_warn_of_idle(reader, entry, IO_NAMES("stretch.max_strain"),
                           "it is measured from pins or connectors, and there are none");
}

static void warn_of_idle_keys(scene_loader *loader, const scene_value *entry,
                              const scene_def *params, const sup_soft_asset_info *info,
                              const io_scene_body *body) {
    scene_reader *reader = loader->reader;
    const sup_soft_body_def *def = params->fields;
    if (body->mode == SUP_MODE_CLONES)
        review_clones(reader, entry);
    else
        scene_warn_of_idle(reader, entry, IO_NAMES("clones"), "\"mode\" is not \"clones\"");
    if (body->mode == SUP_MODE_RIGID)
        review_rigid(reader, entry);
    else
        review_springs(loader, entry, params, body);
    if (body->mode == SUP_MODE_SOFT)
        review_surface_or_line(reader, entry, params, info);
    if (def->substeps > 0 && def->max_substeps > 0)
        scene_warn_of_idle(reader, entry, IO_NAMES("max_substeps"), "\"substeps\" is not \"auto\"");
    if (!def->can_sleep)
        scene_warn_of_idle(reader, entry, IO_NAMES("sleep_speed"), "\"can_sleep\" is false");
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

void scene_review_body(scene_loader *loader, const scene_value *entry, const scene_def *params,
                       io_scene_body *body) {
    scene_reader *reader = loader->reader;
    const sup_soft_body_def *def = params->fields;
    sup_soft_asset_info info = {.size = sizeof info};
    sup_soft_asset_get_info(def->asset, &info, NULL);
    warn_of_idle_keys(loader, entry, params, &info, body);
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
