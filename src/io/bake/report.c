#include "io/bake/bake.h"

#include "io/bake/emitter_take.h"
#include <inttypes.h>

enum { FLOAT_DIGITS = 7 };

static json_t *describe_jiggle(const io_scene *scene, const io_scene_body *body, sup_error *error) {
    sup_jiggle_stats stats = {.size = sizeof stats};
    if (sup_jiggle_get_stats(scene->world, body->jiggle, &stats, error) != SUP_OK)
        return NULL;
    json_t *measures =
        json_pack("{s:i, s:f, s:f, s:[f, f, f]}", "vertices", (int)stats.vertices, "largest_offset",
                  stats.largest_offset, "mean_offset", stats.mean_offset, "pivot", stats.pivot.x,
                  stats.pivot.y, stats.pivot.z);
    if (!measures)
        io_describe(error, SUP_ERROR_BAD_DATA, "the measures of \"%s\" are not finite", body->name);
    return measures;
}

static json_t *describe_deformer(const io_scene_body *body) {
    json_t *means = json_array();
    uint32_t count = body->mesh->source_count;
    for (size_t target = 0; target + 1 < body->bending->joint_count; target++) {
        double sum = 0;
        for (size_t v = 0; v < count; v++)
            sum += body->bending->weights[2 * v + target];
        json_array_append_new(means, json_real(sum / count));
    }
    return json_pack("{s:i, s:o}", "vertices", (int)count, "mean_weights", means);
}

static json_t *describe_body(const io_scene *scene, const io_scene_body *body, sup_error *error) {
    if (body->kind != IO_SOFT_BODY)
        return body->kind == IO_JIGGLE ? describe_jiggle(scene, body, error)
                                       : describe_deformer(body);
    sup_soft_body_stats stats = {.size = sizeof stats};
    if (sup_soft_body_get_stats(scene->world, body->handle, &stats, error) != SUP_OK)
        return NULL;
    json_t *measures = json_pack(
        "{s:i, s:i, s:f, s:f, s:f, s:f, s:f, s:i, s:I, s:I, s:b, s:[f, f, f]}", "vertices",
        (int)stats.vertices, "substeps", (int)stats.substeps, "stiffness_reached",
        body->stiffness_reached, "mean_stretch", stats.mean_stretch, "max_stretch",
        stats.max_stretch, "volume_ratio", stats.volume_ratio, "penetration", stats.penetration,
        "torn", (int)stats.torn, "dropped_contacts", (json_int_t)stats.dropped_contacts,
        "crossings", (json_int_t)stats.crossings, "asleep", stats.asleep, "pin_center",
        stats.pin_center.x, stats.pin_center.y, stats.pin_center.z);
    if (!measures)
        io_describe(error, SUP_ERROR_BAD_DATA, "the measures of \"%s\" are not finite", body->name);
    return measures;
}

static json_t *describe_chain(const io_scene *scene, const io_scene_chain *chain,
                              sup_error *error) {
    sup_chain_stats stats = {.size = sizeof stats};
    if (sup_chain_get_stats(scene->world, chain->handle, &stats, error) != SUP_OK)
        return NULL;
    json_t *measures = json_pack(
        "{s:i, s:i, s:i, s:i, s:f, s:I, s:[f, f, f]}", "joints", (int)chain->joint_count, "bones",
        (int)stats.bones, "links", (int)stats.links, "substeps", (int)stats.substeps, "penetration",
        stats.penetration, "dropped_colliders", (json_int_t)stats.dropped_colliders, "pin_center",
        stats.pin_center.x, stats.pin_center.y, stats.pin_center.z);
    if (!measures)
        io_describe(error, SUP_ERROR_BAD_DATA, "the measures of \"%s\" are not finite",
                    chain->name);
    return measures;
}

static json_t *describe_emitter(sup_emitter_stats stats) {
    return json_pack("{s:I, s:i, s:I, s:i}", "born", (json_int_t)stats.born, "alive",
                     (int)stats.alive, "dropped", (json_int_t)stats.dropped, "capacity",
                     (int)stats.capacity);
}

bool io_write_report(FILE *stream, const io_scene *scene, const io_bake *bake, sup_error *error) {
    json_t *objects = json_object();
    bool ok = true;
    for (uint32_t i = 0; ok && i < scene->body_count; i++)
        ok = json_object_set_new(objects, scene->bodies[i].name,
                                 describe_body(scene, &scene->bodies[i], error)) == 0;
    for (uint32_t i = 0; ok && i < scene->chain_count; i++)
        ok = json_object_set_new(objects, scene->chains[i].name,
                                 describe_chain(scene, &scene->chains[i], error)) == 0;
    for (uint32_t i = 0; i < scene->emitter_count; i++)
        json_object_set_new(objects, scene->emitters[i].name,
                            describe_emitter(io_emitter_stats(scene, i)));
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, bake->hash);
    json_t *report = json_pack(
        "{s:s, s:s, s:i, s:f, s:o}", "hash", hash, "isa", sup_isa_name(sup_world_isa(scene->world)),
        "frames", (int)scene->frame_count, "ms_per_frame", bake->ms_per_frame, "objects", objects);
    if (ok) {
        json_dumpf(report, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(FLOAT_DIGITS));
        (void)fputc('\n', stream);
    }
    json_decref(report);
    return ok;
}
