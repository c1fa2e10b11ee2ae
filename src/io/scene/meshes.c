#include "io/scene/meshes.h"

#include "io/model/image.h"
#include "io/model/posing.h"
#include "io/model/read.h"
#include "io/scene/shapes.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *scene_file_path(scene_reader *reader, const scene_value *value) {
    const char *reference = scene_string(reader, value);
    if (reference && strpbrk(reference, "\b\f\n\r\t")) {
        scene_error(reader, value, "a single \\ starts an escape; write / or \\\\ in a path");
        return NULL;
    }
    const char *path = reference ? io_resolve_path(&reader->arena, reader->path, reference) : NULL;
    if (!path || !io_is_absolute(reference) || io_exists(path))
        return path;
    const char *near = io_find_companion(&reader->arena, reader->path, reference);
    if (io_exists(near))
        scene_warn(reader, value,
                   "%s cannot be read here, so %s is used; write its path from the scene's folder",
                   reference, near);
    return near;
}

bool scene_count_vertices(scene_loader *loader, const scene_value *value, size_t count) {
    return scene_tally(loader->reader, value, SCENE_VERTICES, (double)count);
}

// Roughly, by its largest arrays.
static double weigh_model(const io_model *model) {
    double words = 0, bytes = 0;
    for (const io_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++)
        words += mesh->vertex_count * (8.0 + 6.0 * mesh->morph_count + 2.0 * mesh->influences) +
                 7.0 * mesh->triangle_count + 2.0 * mesh->line_count;
    for (const io_clip *clip = model->clips; clip < model->clips + model->clip_count; clip++)
        for (uint32_t i = 0; i < clip->channel_count; i++)
            words += 5.0 * clip->channels[i].keys.count;
    for (uint32_t i = 0; i < model->image_count; i++)
        bytes += (double)model->images[i].size;
    return bytes + 4 * words;
}

bool scene_read_model_file(scene_loader *loader, const scene_value *value, io_model *model) {
    const char *path = scene_file_path(loader->reader, value);
    if (!path || !scene_count_vertices(loader, value, 0))
        return false;
    sup_error error;
    if (!io_read_model(path, model, loader->reader->log, &error))
        return SCENE_FAIL(loader->reader, value, "%s", error.message);
    size_t vertices = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++)
        vertices += model->meshes[i].vertex_count;
    return scene_count_vertices(loader, value, vertices) &&
           scene_tally(loader->reader, value, SCENE_FILE_BYTES, weigh_model(model));
}

const char *scene_read_image_file(scene_reader *reader, const scene_value *value, io_bytes *bytes) {
    const char *path = scene_file_path(reader, value);
    if (!path || !scene_foresee(reader, value, SCENE_PIXELS, 0))
        return NULL;
    sup_error error;
    if (!io_read_file(path, bytes, &error)) {
        scene_error(reader, value, "%s", error.message);
        return NULL;
    }
    io_pixels sides = {0};
    if (!io_measure_image(bytes->data, bytes->size, &sides, &error))
        scene_error(reader, value, "%s: %s", path, error.message);
    else if (scene_tally(reader, value, SCENE_FILE_BYTES, (double)bytes->size) &&
             scene_tally(reader, value, SCENE_PIXELS, (double)sides.width * sides.height))
        return path;
    free(bytes->data);
    return NULL;
}

// Returns where they start on the stage.
static uint32_t share_materials(io_model *stage, const io_model *model) {
    io_model materials = {.materials = json_incref(model->materials),
                          .textures = json_incref(model->textures),
                          .samplers = json_incref(model->samplers)};
    for (uint32_t i = 0; i < model->image_count; i++)
        *IO_APPEND(materials.images, materials.image_count) = model->images[i];
    return io_model_merge(stage, &materials, IO_NONE).material;
}

static void open_model(scene_loader *loader, scene_mesh_file *file) {
    file->first_material = share_materials(&loader->scene->stage, &file->model);
    file->matrices = IO_ARENA_NEW(&loader->reader->arena, sup_matrix, file->model.node_count);
    io_model_world_matrices(&file->model, NULL, file->matrices);
}

// Each file is read once, however many nodes name it. Null after an error.
static scene_mesh_file *open_file(scene_loader *loader, const scene_value *value) {
    const char *reference = scene_string(loader->reader, value);
    if (!reference)
        return NULL;
    scene_mesh_file *file = NULL;
    const json_t *address = json_object_get(loader->file_addresses, reference);
    if (address) {
        memcpy(&file, json_string_value(address), sizeof(void *));
    } else {
        file = IO_ARENA_NEW(&loader->reader->arena, scene_mesh_file, 1);
        *file = (scene_mesh_file){.reference = reference, .next = loader->files};
        loader->files = file;
        json_object_set_new_nocheck(loader->file_addresses, reference,
                                    json_stringn_nocheck((const char *)&file, sizeof(void *)));
        io_model_init(&file->model);
        file->is_broken = !scene_read_model_file(loader, value, &file->model);
        if (!file->is_broken)
            open_model(loader, file);
    }
    return file->is_broken ? NULL : file;
}

static json_t *list_mesh_names(const io_model *model) {
    json_t *set = json_object();
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        json_object_set_new(set, model->meshes[i].name, json_null());
        for (uint32_t p = 0; p < model->meshes[i].part_count; p++)
            json_object_set_new(set, model->meshes[i].parts[p].object, json_null());
    }
    for (uint32_t i = 0; i < model->node_count; i++)
        json_object_set_new(set, model->nodes[i].name, json_null());
    return set;
}

static bool check_mesh_name(scene_reader *reader, const scene_value *value, scene_mesh_file *file) {
    if (!file->names)
        file->names = list_mesh_names(&file->model);
    return scene_check_in_set(reader, value, "mesh", json_incref(file->names));
}

static bool flatten_file(scene_loader *loader, const scene_value *path, const scene_value *name,
                         io_mesh *mesh, scene_mesh_origin *origin) {
    scene_mesh_file *file = open_file(loader, path);
    if (!file || (name && !check_mesh_name(loader->reader, name, file)))
        return false;
    io_model *model = &file->model;
    *origin =
        (scene_mesh_origin){model, 0, model->node_count, scene_string(loader->reader, name), 1};
    sup_error error;
    if (!io_model_flatten(model, 0, model->node_count, file->matrices, origin->name, mesh, &error))
        return SCENE_FAIL(loader->reader, path, "%s: %s", json_string_value(path->json),
                          error.message);
    for (io_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++)
        if (part->material != IO_NONE)
            part->material += file->first_material;
    return true;
}

// Scales about the origin.
static bool fit_mesh(scene_reader *reader, const scene_value *fit, double length, io_mesh *mesh,
                     scene_mesh_origin *origin) {
    sup_vec3 low, high;
    io_mesh_bounds(mesh, &low, &high);
    double longest =
        fmax((double)high.x - low.x, fmax((double)high.y - low.y, (double)high.z - low.z));
    if (!(longest > 0))
        return SCENE_FAIL(reader, fit, "the mesh has no size to scale: it is all at one point");
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i++)
        mesh->positions[i] = (float)(mesh->positions[i] * length / longest);
    origin->scale = length / longest;
    return true;
}

static bool make_mesh(scene_loader *loader, const scene_value *value, io_mesh *mesh,
                      scene_mesh_origin *origin) {
    scene_reader *reader = loader->reader;
    if (json_is_string(value->json))
        return flatten_file(loader, value, NULL, mesh, origin);
    if (!json_is_object(value->json))
        return scene_expected(reader, value, "a file's name, or a shape such as {\"grid\": {}}");
    scene_object(reader, value, "mesh");
    int kind = 0;
    const scene_value *source =
        scene_one_of(reader, value, IO_NAMES(SCENE_SHAPE_NAMES, "file"), &kind);
    const scene_value *name = scene_member(value, "name"), *fit = scene_member(value, "fit");
    double length = 0;
    scene_number(reader, fit, SCENE_LENGTHS, &length);
    if (!source)
        return false;
    bool is_file = source == scene_member(value, "file");
    if (name && !is_file)
        scene_error(reader, name, "picks a mesh from a \"file\", and a shape has none");
    bool ok = is_file ? flatten_file(loader, source, name, mesh, origin)
                      : scene_read_shape(reader, source, kind, &loader->scene->stage.arena, mesh);
    return ok && (length == 0 || fit_mesh(reader, fit, length, mesh, origin));
}

uint32_t scene_read_mesh(scene_loader *loader, const scene_value *value,
                         scene_mesh_origin *origin) {
    io_model *stage = &loader->scene->stage;
    const char *text = io_arena_adopt(&loader->reader->arena,
                                      json_dumps(value->json, JSON_ENCODE_ANY | JSON_SORT_KEYS));
    const json_t *earlier = json_object_get(loader->mesh_indices, text);
    if (earlier) {
        const scene_made_mesh *made = &loader->meshes[json_integer_value(earlier)];
        *origin = made->origin;
        return made->index;
    }
    io_mesh mesh = {0};
    size_t errors = loader->reader->error_count;
    if (!scene_count_vertices(loader, value, 0) || !make_mesh(loader, value, &mesh, origin) ||
        !scene_count_vertices(loader, value, mesh.vertex_count))
        return IO_NONE;
    if (loader->reader->error_count == errors) { // else a copy of the key needs its own error
        json_object_set_new(loader->mesh_indices, text, json_integer(loader->mesh_count));
        *IO_APPEND(loader->meshes, loader->mesh_count) =
            (scene_made_mesh){stage->mesh_count, *origin};
    }
    *IO_APPEND(stage->meshes, stage->mesh_count) = mesh;
    return stage->mesh_count - 1;
}
