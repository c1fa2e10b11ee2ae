#include "io/scene/looks.h"

#include "io/model/image.h"
#include "io/scene/meshes.h"
#include <math.h>
#include <stdlib.h>

static double to_linear(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : fmin(pow((srgb + 0.055) / 1.055, 2.4), 1);
}

void scene_read_background(scene_reader *reader, const scene_value *value, io_camera *camera) {
    const char *text = value ? json_string_value(value->json) : NULL;
    int choice = 0;
    double srgb[3];
    if (text && text[0] != '#') {
        scene_choice(reader, value, "background", IO_NAMES("auto", "studio", "dark"), &choice);
        camera->background = (sup_backdrop)choice;
    } else if (value && scene_color(reader, value, SCENE_FRACTIONS, srgb)) {
        camera->background = SUP_BACKDROP_COLOR;
        camera->background_color = (sup_vec3){(float)to_linear(srgb[0]), (float)to_linear(srgb[1]),
                                              (float)to_linear(srgb[2])};
    }
}

static uint32_t read_texture(scene_loader *loader, const scene_value *value) {
    const char *key = scene_string(loader->reader, value);
    if (!key)
        return IO_NONE;
    const json_t *earlier = json_object_get(loader->texture_indices, key);
    if (earlier)
        return (uint32_t)json_integer_value(earlier);
    io_bytes bytes;
    const char *path = scene_read_image_file(loader->reader, value, &bytes);
    if (!path)
        return IO_NONE;
    uint32_t texture =
        io_model_add_texture(&loader->scene->stage, io_path_stem(&loader->scene->stage.arena, path),
                             bytes.data, bytes.size, loader->reader->log);
    free(bytes.data);
    json_object_set_new(loader->texture_indices, key, json_integer(texture));
    return texture;
}

// Adds a copy of a material, or a new one for IO_NONE, with `changes` to its base colour.
static uint32_t add_material(io_model *stage, uint32_t original, const char *name,
                             json_t *changes) {
    json_t *material =
        original != IO_NONE
            ? json_deep_copy(json_array_get(stage->materials, original))
            : json_pack("{s:s, s:b, s:{s:f, s:f}}", "name", name, "doubleSided", true,
                        "pbrMetallicRoughness", "metallicFactor", 0.0, "roughnessFactor", 0.6);
    if (!json_is_object(json_object_get(material, "pbrMetallicRoughness")))
        json_object_set_new(material, "pbrMetallicRoughness", json_object());
    json_t *surface = json_object_get(material, "pbrMetallicRoughness");
    json_object_del(surface, "baseColorFactor");
    json_object_update(surface, changes);
    json_array_append_new(stage->materials, material);
    return (uint32_t)json_array_size(stage->materials) - 1;
}

static io_mesh restyled(io_model *stage, io_mesh mesh, const char *name, json_t *changes) {
    mesh.parts = io_arena_copy(&stage->arena, mesh.parts, mesh.part_count, sizeof *mesh.parts);
    size_t none = json_array_size(stage->materials);
    uint32_t *copies = IO_ALLOCATE(uint32_t, none + 1); // each material's copy, plus 1
    for (io_part *part = mesh.parts; part < mesh.parts + mesh.part_count; part++) {
        uint32_t *copy = &copies[part->material == IO_NONE ? none : part->material];
        if (*copy == 0)
            *copy = add_material(stage, part->material, name, changes) + 1;
        part->material = *copy - 1;
    }
    free(copies);
    return mesh;
}

void scene_read_looks(scene_loader *loader, uint32_t node) {
    io_model *stage = &loader->scene->stage;
    const scene_value *color = scene_member(loader->nodes[node].entry, "color");
    const scene_value *image = scene_member(loader->nodes[node].entry, "texture");
    if (!color && !image)
        return;
    json_t *changes = loader->nodes[node].look = json_object();
    double srgb[3] = {0};
    if (scene_color(loader->reader, color, SCENE_FRACTIONS, srgb))
        json_object_set_new(changes, "baseColorFactor",
                            json_pack("[f, f, f, f]", to_linear(srgb[0]), to_linear(srgb[1]),
                                      to_linear(srgb[2]), 1.0));
    uint32_t texture = image ? read_texture(loader, image) : IO_NONE;
    if (texture != IO_NONE)
        json_object_set_new(changes, "baseColorTexture", json_pack("{s:i}", "index", (int)texture));

    io_node *shown = &stage->nodes[node];
    shown->has_chosen_color = color != NULL;
    if (shown->mesh == IO_NONE)
        return;
    io_mesh mesh = restyled(stage, stage->meshes[shown->mesh], shown->name, changes);
    shown->mesh = stage->mesh_count;
    *IO_APPEND(stage->meshes, stage->mesh_count) = mesh;
}

static void check_uvs(scene_loader *loader, uint32_t node, const io_mesh *mesh) {
    const scene_value *image = scene_member(loader->nodes[node].entry, "texture");
    if (image && !mesh->uvs[0])
        scene_error(loader->reader, image, "the mesh has no UVs to place a texture by");
}

const io_mesh *scene_style_mesh(scene_loader *loader, uint32_t node, const io_mesh *mesh) {
    io_model *stage = &loader->scene->stage;
    if (!loader->nodes[node].look)
        return mesh;
    check_uvs(loader, node, mesh);
    io_mesh styled = restyled(stage, *mesh, stage->nodes[node].name, loader->nodes[node].look);
    return io_arena_copy(&stage->arena, &styled, 1, sizeof styled);
}

void scene_check_looks(scene_loader *loader) {
    const io_model *stage = &loader->scene->stage;
    for (uint32_t node = 0; node < loader->node_count; node++) {
        const scene_node *known = &loader->nodes[node];
        if (!known->look || known->lends_look)
            continue;
        const scene_value *color = scene_member(known->entry, "color");
        if (stage->nodes[node].mesh != IO_NONE)
            check_uvs(loader, node, &stage->meshes[stage->nodes[node].mesh]);
        else if (!known->is_broken && !loader->lacks_names)
            scene_error(loader->reader, color ? color : scene_member(known->entry, "texture"),
                        "the node has no mesh of its own");
    }
}
