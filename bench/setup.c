#include "setup.h"

#include "core/math.h"
#include "io/scene/document.h"
#include "io/support/file.h"
#include "links.h"
#include "log.h"
#include <stdlib.h>
#include <string.h>

json_t *bench_read_json(const char *path) {
    io_arena arena = {0};
    io_bytes text = {0};
    sup_error error;
    const scene_value *root = NULL;
    if (io_read_text(path, &text, &error))
        root = scene_parse(&arena, path, (const char *)text.data, &error);
    if (!root)
        io_say(&bench_log, IO_ERROR, "%s", error.message);
    json_t *document = root ? root->json : NULL;
    io_arena_free(&arena);
    free(text.data);
    return document;
}

bool bench_load_scene(const bench_setup *setup, uint32_t substeps, io_scene *scene) {
    json_t *document = json_deep_copy(setup->document);
    json_t *bodies = json_object_get(document, "soft_bodies");
    // No engine may be fast for having slept, unless that is what the scene is to show.
    for (size_t b = 0; b < json_array_size(bodies); b++)
        if (!json_object_get(json_array_get(bodies, b), "can_sleep"))
            json_object_set_new(json_array_get(bodies, b), "can_sleep", json_false());
    for (size_t b = 0; b < json_array_size(bodies); b++)
        json_object_set_new(json_array_get(bodies, b), "substeps", json_integer(substeps));
    char *text = json_dumps(document, 0);
    json_decref(document);
    io_scene_options options = {
        .isa = setup->isa, .scheduler = setup->scheduler, .allocator = setup->allocator};
    bool ok = io_scene_load_text(setup->path, text, &options, scene, &bench_log);
    free(text);
    return ok;
}

void bench_read_body(const io_scene *scene, uint32_t body, sup_vec3 *positions) {
    const io_scene_body *source = &scene->bodies[body];
    sup_vec3 *all = IO_ALLOCATE(sup_vec3, source->mesh->vertex_count);
    sup_soft_body_read(scene->world, source->handle, (sup_buffer){.data = &all->x}, (sup_buffer){0},
                       NULL);
    memcpy(positions, all, source->mesh->source_count * sizeof *all);
    free(all);
}

// The value at a parameter's name, such as "stretch.max_strain"; null if the file has none.
static const json_t *find_param(const json_t *object, const char *name) {
    const char *dot = strchr(name, '.');
    return dot ? json_object_get(json_object_getn(object, name, (size_t)(dot - name)), dot + 1)
               : json_object_get(object, name);
}

// The body's numbers: its material's, then its own.
static bool read_def(const json_t *object, sup_soft_body_def *def, sup_error *error) {
    *def = sup_soft_body_def_default();
    const char *name = json_string_value(json_object_get(object, "material"));
    if (!name)
        return IO_FAIL(error, SUP_ERROR_BAD_DATA, "name its material");
    for (sup_material material = 0; sup_material_name(material); material++)
        if (!strcmp(name, sup_material_name(material)))
            sup_soft_body_def_material(def, material, NULL);

    const sup_param *param;
    for (uint32_t i = 0; (param = sup_param_at(SUP_DEF_SOFT_BODY, i)); i++) {
        const json_t *value = find_param(object, param->name);
        if (!value || param->type == SUP_PARAM_ENUM || param->type == SUP_PARAM_UINT)
            continue;
        if (!json_is_number(value))
            return IO_FAIL(error, SUP_ERROR_UNSUPPORTED, "%s: the peers take only plain numbers",
                           param->name);
        *(float *)((char *)def + param->offset) = (float)json_number_value(value);
    }
    if (def->stretch.max_strain != 0)
        return IO_FAIL(error, SUP_ERROR_UNSUPPORTED,
                       "set stretch.max_strain to 0: the peers run without tethers");
    if (def->air.drag != 0 || def->air.lift != 0)
        return IO_FAIL(error, SUP_ERROR_UNSUPPORTED,
                       "set air.drag and air.lift to 0: the peers run without air");
    if (def->gravity_scale != 1 || json_object_get(object, "mass_map"))
        return IO_FAIL(error, SUP_ERROR_UNSUPPORTED, "the peers take no gravity_scale or mass_map");
    return true;
}

static bool describe_body(const io_scene *scene, uint32_t index, const json_t *object,
                          io_arena *arena, bench_body *body, sup_error *error) {
    const io_scene_body *source = &scene->bodies[index];
    sup_soft_body_def def;
    sup_soft_body_stats stats = {.size = sizeof stats};
    if (!read_def(object, &def, error) ||
        sup_soft_body_get_stats(scene->world, source->handle, &stats, error))
        return false;
    if (stats.vertices != source->mesh->source_count)
        return IO_FAIL(error, SUP_ERROR_BAD_MESH,
                       "the peers need a mesh without seams or unused vertices");
    bench_link_body(source->mesh, arena, body);
    body->start = IO_ARENA_NEW(arena, sup_vec3, body->vertex_count);
    bench_read_body(scene, index, body->start);
    body->mass = stats.mass;
    body->drag = def.drag;
    body->thickness = def.thickness;
    body->friction = def.friction;
    body->pressure = def.pressure;
    body->volume_stiffness = def.volume.stiffness;
    return true;
}

// The core does not list pins. After a step under gravity, they are the vertices that stayed.
static bool find_pins(const io_scene *scene, uint32_t index, io_arena *arena, bench_body *body,
                      sup_error *error) {
    sup_vec3 *now = IO_ARENA_NEW(arena, sup_vec3, body->vertex_count);
    bench_read_body(scene, index, now);
    body->pinned = IO_ARENA_NEW(arena, bool, body->vertex_count);
    uint32_t count = 0;
    for (uint32_t v = 0; v < body->vertex_count; v++) {
        sup_vec3 start = body->start[v];
        body->pinned[v] = now[v].x == start.x && now[v].y == start.y && now[v].z == start.z;
        count += body->pinned[v];
    }
    sup_soft_body_stats stats = {.size = sizeof stats};
    if (sup_soft_body_get_stats(scene->world, scene->bodies[index].handle, &stats, error))
        return false;
    return count == stats.pinned_vertices ||
           IO_FAIL(error, SUP_ERROR_UNSUPPORTED, "its pins must stay still and the rest must fall");
}

// A third of each triangle's mass goes to each corner.
static void spread_mass(io_arena *arena, bench_body *body) {
    float *areas = IO_ARENA_NEW(arena, float, body->vertex_count), total = 0;
    for (uint32_t t = 0; t < body->triangle_count; t++) {
        const uint32_t *v = body->triangles[t];
        sup_vec3 a = body->start[v[0]], b = body->start[v[1]], c = body->start[v[2]];
        float area = v3_length(v3_cross(v3_sub(b, a), v3_sub(c, a))) / 2;
        for (int k = 0; k < 3; k++)
            areas[v[k]] += area / 3;
        total += area;
    }
    body->inverse_masses = IO_ARENA_NEW(arena, float, body->vertex_count);
    for (uint32_t v = 0; v < body->vertex_count; v++)
        body->inverse_masses[v] = body->pinned[v] ? 0 : total / (areas[v] * body->mass);
}

static bool describe_bodies(io_scene *scene, io_arena *arena, bench_setup *setup) {
    const json_t *objects = json_object_get(setup->document, "soft_bodies");
    setup->body_count = scene->body_count;
    setup->bodies = IO_ARENA_NEW(arena, bench_body, scene->body_count);
    sup_error error;
    for (uint32_t b = 0; b < scene->body_count; b++)
        if (!describe_body(scene, b, json_array_get(objects, b), arena, &setup->bodies[b], &error))
            return BENCH_FAIL("%s: soft_bodies[%u]: %s", setup->path, b, error.message);
    sup_world_step(scene->world, setup->dt, NULL);
    for (uint32_t b = 0; b < scene->body_count; b++) {
        if (!find_pins(scene, b, arena, &setup->bodies[b], &error))
            return BENCH_FAIL("%s: soft_bodies[%u]: %s", setup->path, b, error.message);
        spread_mass(arena, &setup->bodies[b]);
    }
    return true;
}

static bool describe_colliders(const io_scene *scene, io_arena *arena, bench_setup *setup) {
    setup->collider_count = scene->collider_count;
    setup->colliders = IO_ARENA_NEW(arena, sup_collider_def, scene->collider_count);
    for (uint32_t c = 0; c < scene->collider_count; c++) {
        sup_collider_def *def = &setup->colliders[c];
        *def = sup_collider_def_default();
        sup_collider_get_def(scene->world, scene->colliders[c].handle, def, NULL);
        if (scene->colliders[c].node != IO_NONE ||
            (def->shape != SUP_COLLIDER_PLANE && def->shape != SUP_COLLIDER_SPHERE))
            return BENCH_FAIL("%s: colliders[%u]: the peers take a plane or a sphere, on no node",
                              setup->path, c);
    }
    return true;
}

static bool describe_scene(io_scene *scene, io_arena *arena, bench_setup *setup) {
    setup->dt = 1 / scene->step_rate;
    setup->frame_count = (uint32_t)(scene->duration * scene->step_rate + 0.5);
    if (scene->body_count == 0 || setup->frame_count == 0)
        return BENCH_FAIL("%s: there is nothing to time", setup->path);
    if (json_object_get(setup->document, "gravity") || scene->preroll_steps > 0)
        return BENCH_FAIL("%s: the peers take no gravity or preroll", setup->path);
    setup->gravity = sup_world_def_default().gravity;
    setup->isa = sup_world_isa(scene->world);
    return describe_colliders(scene, arena, setup) && describe_bodies(scene, arena, setup);
}

bool bench_setup_load(const char *path, sup_isa isa, io_arena *arena, bench_setup *setup) {
    *setup = (bench_setup){.path = path, .isa = isa, .document = bench_read_json(path)};
    if (!setup->document)
        return false;
    io_scene scene;
    bool ok = io_scene_load(path, &(io_scene_options){.isa = isa}, &scene, &bench_log) &&
              describe_scene(&scene, arena, setup);
    io_scene_free(&scene);
    return ok;
}

void bench_setup_free(bench_setup *setup) {
    json_decref(setup->document);
}
