// The top level of a scene, and the order of loading.
#include "io/scene/loader.h"

#include "io/scene/foresight.h"
#include "io/scene/heightfields.h"
#include "io/scene/looks.h"
#include "io/scene/model_units.h"
#include "io/scene/names.h"
#include "io/scene/observer.h"
#include "io/scene/params.h"
#include "io/support/file.h"
#include "io/support/spelling.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SECONDS ((scene_range){0, IO_MAX_DURATION, "s"})
// A time this share of a frame or step past one, as a clip's rounded length may be, is that one.
#define SLACK 1e-3

static bool check_version(scene_reader *reader, const scene_value *root) {
    const scene_value *version = scene_member(root, "supple");
    if (!json_is_object(root->json))
        return SCENE_FAIL(reader, root, "a scene is an object that starts {\"supple\": 1, ...");
    if (!version && scene_member(root, "asset"))
        return SCENE_FAIL(reader, root, "this is a glTF model, not a scene; name it .gltf");
    if (version && json_number_value(version->json) != 1)
        return scene_expected(reader, version, "1, the format that this version of Supple reads");
    return true;
}

// Keys are read before the clips that set the default duration, so only one that is given or
// forecast repeats them.
static void read_loop(scene_loader *loader) {
    const scene_value *loop = scene_member(loader->root, "loop");
    bool loops = false;
    if (!scene_bool(loader->reader, loop, &loops) || !loops)
        return;
    loader->scene->loop_place = scene_place(loader->reader, &loader->scene->stage.arena, loop);
    loader->reader->period =
        loader->options.has_duration
            ? loader->options.duration
            : json_number_value(json_object_get(loader->root->json, "duration"));
    if (loader->forecast.duration > 0)
        loader->reader->period = loader->forecast.duration;
}

// Whole steps, so that frames fall on the same steps with a preroll as without.
static void read_preroll(scene_loader *loader) {
    io_scene *scene = loader->scene;
    double preroll = 0;
    scene_number(loader->reader, scene_member(loader->root, "preroll"),
                 (scene_range){0, IO_MAX_STEPS / scene->step_rate, "s"}, &preroll);
    double steps = ceil(preroll * scene->step_rate - SLACK);
    // A prewarm sees no node move, so all that show in the lead-in must be born after it.
    if (scene->loop_place)
        steps =
            fmax(steps, ceil((IO_LOOP_LEAD_IN + loader->forecast.longest_life) * scene->step_rate));
    scene->preroll_steps = (uint32_t)steps;
    loader->reader->time_offset = scene->preroll_steps / scene->step_rate;
}

static bool create_world(scene_loader *loader) {
    scene_reader *reader = loader->reader;
    io_scene *scene = loader->scene;
    sup_world_def def = sup_world_def_default();
    scene_def params = {.kind = SUP_DEF_WORLD, .fields = &def};
    scene_read_param(reader, loader->root, "step_rate", &params);
    scene->step_rate = def.step_rate;
    read_loop(loader);
    read_preroll(loader);

    const scene_value *wind = scene_member(loader->root, "wind");
    if (wind)
        scene_object(reader, wind, "scene.wind");
    const char *const *names =
        IO_NAMES("gravity", "wind.velocity", "wind.turbulence", "wind.gust_size", "seed");
    for (; *names; names++)
        scene_read_param(reader, loader->root, *names, &params);
    def.bindings = params.bindings;
    def.binding_count = params.binding_count;
    def.isa = loader->options.isa;
    def.scheduler = loader->options.scheduler;
    def.allocator = loader->options.allocator;
    sup_error error;
    if (sup_world_create(&def, &scene->world, &error) != SUP_OK)
        return SCENE_FAIL(reader, loader->root, "%s", error.message);
    return scene_record(loader, SUP_RECORD_WORLD, &def, 0);
}

bool io_scene_time(io_scene *scene, const io_scene_options *options, sup_error *error) {
    if (options->fps > 0)
        scene->fps = options->fps;
    if (options->has_duration)
        scene->duration = options->duration;
    double frames = fmax(ceil(scene->duration * scene->fps - SLACK), scene->duration > 0) + 1;
    scene->start = options->start;
    double end = scene->start + scene->duration;
    double steps = floor(end * scene->step_rate) + scene->preroll_steps;
    if (frames > IO_MAX_FRAMES)
        return IO_FAIL(error, SUP_ERROR_LIMIT,
                       "%g s at %g frames a second is %.0f frames; the most is %d", scene->duration,
                       scene->fps, frames, IO_MAX_FRAMES);
    if (steps > IO_MAX_STEPS)
        return IO_FAIL(
            error, SUP_ERROR_LIMIT, "%g s at %g steps a second is %.0f steps; the most is %d",
            end + scene->preroll_steps / scene->step_rate, scene->step_rate, steps, IO_MAX_STEPS);
    scene->frame_count = (uint32_t)frames;
    return true;
}

static void read_timing(scene_loader *loader) {
    scene_reader *reader = loader->reader;
    io_scene *scene = loader->scene;
    const scene_value *duration = scene_member(loader->root, "duration");
    scene->fps = IO_DEFAULT_FPS;
    scene->duration = loader->clip_duration > 0 ? loader->clip_duration : IO_DEFAULT_DURATION;
    scene_number(reader, scene_member(loader->root, "fps"),
                 (scene_range){IO_MIN_FPS, IO_MAX_FPS, ""}, &scene->fps);
    scene_number(reader, duration, SECONDS, &scene->duration);
    sup_error error;
    if (!io_scene_time(scene, &loader->options, &error))
        scene_error(reader, duration && !loader->options.has_duration ? duration : loader->root,
                    "%s", error.message);
}

// The name of a body, an emitter or a node.
static uint32_t find_followed(scene_loader *loader, const scene_value *value) {
    const io_scene *scene = loader->scene;
    const char *name = value ? json_string_value(value->json) : NULL;
    for (uint32_t i = 0; name && i < scene->body_count; i++)
        if (io_same_name(scene->bodies[i].name, name))
            return scene->bodies[i].node;
    for (uint32_t i = 0; name && i < scene->emitter_count; i++) {
        if (!io_same_name(scene->emitters[i].name, name))
            continue;
        if (scene->emitters[i].node == IO_NONE)
            scene_warn(loader->reader, value,
                       "changes nothing: the emitter has no \"node\" to move it");
        return scene->emitters[i].node;
    }
    return scene_find_node(loader, value);
}

static void read_camera(scene_loader *loader) {
    scene_reader *reader = loader->reader;
    const scene_value *value = scene_member(loader->root, "camera");
    io_camera *camera = &loader->scene->camera;
    camera->follow = IO_NONE;
    if (!scene_object(reader, value, "scene.camera"))
        return;
    camera->has_position = scene_point(reader, scene_member(value, "position"), &camera->position);
    camera->has_target = scene_point(reader, scene_member(value, "target"), &camera->target);
    scene_floats(reader, scene_member(value, "fov"), (scene_form){1, {1, 170, "degrees"}, false},
                 &camera->fov);
    scene_read_background(reader, scene_member(value, "background"), camera);
    camera->follow = find_followed(loader, scene_member(value, "follow"));
    if (camera->has_position && camera->has_target && camera->position.x == camera->target.x &&
        camera->position.y == camera->target.y && camera->position.z == camera->target.z)
        scene_error(reader, value, "\"position\" and \"target\" must be different points");
}

// Up to where objects can be added.
static bool load_stage(scene_loader *loader) {
    if (!check_version(loader->reader, loader->root))
        return false;
    scene_object(loader->reader, loader->root, "scene");
    scene_string(loader->reader, scene_member(loader->root, "$schema"));
    if (!scene_foresee_items(loader) || !create_world(loader))
        return false;
    scene_read_nodes(loader);
    if (!scene_foresee_meshes(loader))
        return false;
    scene_create_nodes(loader);
    read_timing(loader);
    scene_read_colliders(loader);
    return !loader->reader->is_too_large;
}

static void load(scene_loader *loader) {
    if (!load_stage(loader))
        return;
    scene_read_soft_bodies(loader);
    scene_check_looks(loader);
    scene_read_connectors(loader);
    scene_read_chains(loader);
    scene_read_jiggles(loader);
    scene_read_deformers(loader);
    scene_read_emitters(loader);
    read_camera(loader);
    if (loader->reader->error_count == 0) {
        scene_warn_of_idle_nodes(loader);
        scene_review_model_units(loader);
        scene_stage_terrains(loader);
    }
    io_scene_check_bodies(loader->scene, loader->reader->log);
}

static scene_loader new_loader(scene_reader *reader, const scene_value *root,
                               const io_scene_options *options, io_scene *scene) {
    io_model_init(&scene->stage);
    io_scene_options metered = options ? *options : (io_scene_options){0};
    io_meter *meter = io_meter_make(&scene->stage.arena, metered.allocator);
    metered.allocator = io_meter_allocator(meter);
    reader->meter = meter;
    return (scene_loader){.reader = reader,
                          .root = root,
                          .options = metered,
                          .scene = scene,
                          .node_indices = json_object(),
                          .mesh_indices = json_object(),
                          .body_indices = json_object(),
                          .collider_indices = json_object(),
                          .chain_lines = json_object(),
                          .chain_asset_indices = json_object(),
                          .texture_indices = json_object(),
                          .name_counts = json_object(),
                          .asset_indices = json_object(),
                          .file_addresses = json_object(),
                          .image_indices = json_object()};
}

static void free_loader(scene_loader *loader) {
    for (scene_mesh_file *file = loader->files; file; file = file->next) {
        // The stage's meshes and images point into it.
        io_arena_merge(&loader->scene->stage.arena, &file->model.arena);
        io_model_free(&file->model);
        json_decref(file->names);
    }
    for (scene_mesh_file *file = loader->clip_files; file; file = file->next)
        io_model_free(&file->model);
    for (uint32_t i = 0; i < loader->node_count; i++)
        json_decref(loader->nodes[i].look);
    free(loader->meshes);
    free(loader->nodes);
    json_decref(loader->node_indices);
    json_decref(loader->body_indices);
    json_decref(loader->collider_indices);
    json_decref(loader->chain_lines);
    json_decref(loader->chain_asset_indices);
    json_decref(loader->mesh_indices);
    json_decref(loader->texture_indices);
    json_decref(loader->image_indices);
    json_decref(loader->name_counts);
    json_decref(loader->asset_indices);
    json_decref(loader->file_addresses);
}

// Loads the stage and the emitters alone, and says nothing: the real load finds the same errors.
static scene_forecast rehearse(const char *path, const scene_value *root,
                               const io_scene_options *options) {
    scene_reader reader = {.path = path};
    io_scene scene = {0};
    scene_loader loader = new_loader(&reader, root, options, &scene);
    loader.options.writer = NULL;
    if (load_stage(&loader))
        scene_read_emitters(&loader);
    scene_forecast forecast = {.duration = scene.duration};
    for (uint32_t i = 0; i < scene.emitter_count; i++) {
        sup_emitter_stats stats = {.size = sizeof stats};
        sup_emitter_get_stats(scene.world, scene.emitters[i].handle, &stats, NULL);
        forecast.longest_life =
            fmax(forecast.longest_life, fmin(stats.longest_life, IO_MAX_LOOP_LIFE));
    }
    free_loader(&loader);
    io_scene_free(&scene);
    io_arena_free(&reader.arena);
    return forecast;
}

static void warn_of_decimal_commas(scene_reader *reader, const scene_value *value) {
    const char *pair = value->decimal_comma;
    if (pair) {
        char *mended = io_arena_print(&reader->arena, "%s", pair);
        mended[strcspn(mended, ",")] = '.';
        scene_warn(reader, value,
                   "\"%.40s\" is read as two numbers; write %.40s if that is a decimal comma, or "
                   "else put a space after it",
                   pair, mended);
    }
    for (uint32_t i = 0; i < value->count; i++)
        warn_of_decimal_commas(reader, &value->items[i]);
}

bool io_scene_load_text(const char *path, const char *text, const io_scene_options *options,
                        io_scene *scene, const io_log *log) {
    *scene = (io_scene){0};
    scene_reader reader = {.path = path,
                           .log = log,
                           .observer = options ? options->observer : NULL,
                           .is_made = options && options->is_made};
    sup_error error;
    const scene_value *root = scene_parse(&reader.arena, path, text, &error);
    if (root) {
        warn_of_decimal_commas(&reader, root);
        scene_loader loader = new_loader(&reader, root, options, scene);
        if (json_is_true(json_object_get(root->json, "loop")) &&
            json_array_size(json_object_get(root->json, "emitters")) > 0)
            loader.forecast = rehearse(path, root, options);
        load(&loader);
        if (reader.observer && reader.observer->see_scene)
            reader.observer->see_scene(&loader, reader.observer->user);
        free_loader(&loader);
        json_decref(root->json);
    } else {
        io_say(log, IO_ERROR, "%s", error.message);
    }
    io_arena_free(&reader.arena);
    return root && reader.error_count == 0;
}

bool io_scene_load(const char *path, const io_scene_options *options, io_scene *scene,
                   const io_log *log) {
    *scene = (io_scene){0};
    io_bytes text;
    sup_error error;
    if (!io_read_text(path, &text, &error)) {
        io_say(log, IO_ERROR, "%s", error.message);
        return false;
    }
    bool ok = io_scene_load_text(path, (const char *)text.data, options, scene, log);
    free(text.data);
    return ok;
}

void io_scene_free(io_scene *scene) {
    sup_world_destroy(scene->world);
    sup_scene_destroy(scene->cooked);
    free(scene->connectors);
    for (uint32_t i = 0; i < scene->asset_count; i++)
        sup_soft_asset_destroy(scene->assets[i].cooked);
    for (uint32_t i = 0; i < scene->chain_asset_count; i++)
        sup_chain_asset_destroy(scene->chain_assets[i].cooked);
    free(scene->chain_assets);
    free(scene->emitters);
    free(scene->chains);
    free(scene->assets);
    free(scene->bodies);
    free(scene->colliders);
    io_model_free(&scene->stage);
    *scene = (io_scene){0};
}
