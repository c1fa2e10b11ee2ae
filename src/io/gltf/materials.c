// Materials, textures and samplers stay JSON, less the references to images that cannot be read.
#include "io/model/materials.h"

#include "io/gltf/images.h"
#include <math.h>

#define LARGEST_EXACT_INTEGER 9007199254740992.0

// Returns a new reference.
static json_t *with_integers(json_t *value) {
    double number = json_real_value(value);
    if (json_is_real(value) && number == floor(number) && fabs(number) <= LARGEST_EXACT_INTEGER)
        return json_integer((json_int_t)number);
    gltf_restore_integers(value);
    return json_incref(value);
}

// jansson limits the depth of this recursion.
void gltf_restore_integers(json_t *container) {
    for (size_t i = 0; i < json_array_size(container); i++)
        json_array_set_new(container, i, with_integers(json_array_get(container, i)));
    for (void *at = json_object_iter(container); at; at = json_object_iter_next(container, at))
        json_object_iter_set_new(container, at, with_integers(json_object_iter_value(at)));
}

static bool keep_textures(gltf_reader *reader, io_renumbering images, uint32_t *model_textures) {
    gltf_item textures = gltf_top(reader, "textures");
    for (uint32_t i = 0; i < gltf_length(textures); i++) {
        gltf_item texture = gltf_element(textures, i);
        uint32_t sampler;
        if (!gltf_get_index(gltf_member(texture, "sampler"), "samplers", &sampler))
            return false;
        if (sampler == IO_NONE)
            json_object_del(texture.json, "sampler");
        model_textures[i] = IO_NONE;
        if (io_renumber_texture_images(texture.json, images)) {
            model_textures[i] = (uint32_t)json_array_size(reader->model->textures);
            json_array_append(reader->model->textures, texture.json);
        }
    }
    return true;
}

static void keep_materials(gltf_reader *reader, io_renumbering textures) {
    gltf_item materials = gltf_top(reader, "materials");
    io_renumbering unchanged = {textures.count, NULL, 0};
    for (uint32_t i = 0; i < gltf_length(materials); i++) {
        gltf_item material = gltf_element(materials, i);
        if (!io_renumber_material_textures(material.json, unchanged))
            gltf_warn(material, "names a texture that the file does not have; it is left out");
        io_renumber_material_textures(material.json, textures);
        json_array_append(reader->model->materials, material.json);
    }
}

bool gltf_read_materials(gltf_reader *reader) {
    io_model *model = reader->model;
    uint32_t image_count = gltf_length(gltf_top(reader, "images"));
    uint32_t texture_count = gltf_length(gltf_top(reader, "textures"));
    uint32_t *model_images = IO_ARENA_NEW(&reader->scratch, uint32_t, image_count);
    uint32_t *model_textures = IO_ARENA_NEW(&reader->scratch, uint32_t, texture_count);
    reader->model_images = model_images;
    reader->model_textures = model_textures;
    if (!gltf_read_images(reader, model_images) ||
        !keep_textures(reader, (io_renumbering){image_count, model_images, 0}, model_textures))
        return false;
    keep_materials(reader, (io_renumbering){texture_count, model_textures, 0});
    json_array_extend(model->samplers, gltf_top(reader, "samplers").json);
    gltf_restore_integers(model->materials);
    gltf_restore_integers(model->textures);
    gltf_restore_integers(model->samplers);
    return true;
}
