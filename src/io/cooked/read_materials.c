#include "io/cooked/materials.h"

#include "core/math.h" // inline arithmetic alone
#include "io/model/image.h"
#include "io/model/plain_material.h"
#include "io/support/file.h"
#include <stdlib.h>

// `known` has the image of each file so far.
static uint32_t read_image(io_model *stage, const char *path, const char *name, json_t *known,
                           const io_log *log) {
    if (json_object_get(known, name))
        return (uint32_t)json_integer_value(json_object_get(known, name));
    const char *file = io_resolve_path(&stage->arena, path, name);
    io_image image = {.name = name};
    io_bytes bytes;
    sup_error error;
    bool is_read = io_read_file(file, &bytes, &error);
    if (is_read) {
        is_read = io_make_portable_image(&stage->arena, bytes.data, bytes.size, &image, &error);
        if (!is_read)
            io_add_context(&error, "%s", file);
        free(bytes.data);
    }
    uint32_t index = is_read ? stage->image_count : IO_NONE;
    if (is_read)
        *IO_APPEND(stage->images, stage->image_count) = image;
    else
        io_say(log, IO_WARNING, "%s: a texture is left out: %s", path, error.message);
    json_object_set_new(known, name, json_integer(index));
    return index;
}

static int wrap_code(sup_wrap wrap) {
    return wrap == SUP_WRAP_CLAMP    ? IO_GLTF_CLAMP
           : wrap == SUP_WRAP_MIRROR ? IO_GLTF_MIRROR
                                     : IO_GLTF_REPEAT;
}

// Adds it to the stage, and returns a `textureInfo` for it, or null.
static json_t *add_texture(io_model *stage, const sup_scene_texture *texture, uint32_t image) {
    if (image == IO_NONE)
        return NULL;
    json_t *sampler = json_pack("{s:i, s:i}", "wrapS", wrap_code(texture->wrap_u), "wrapT",
                                wrap_code(texture->wrap_v));
    if (texture->nearest)
        json_object_set_new(sampler, "magFilter", json_integer(IO_GLTF_NEAREST));
    json_t *slot = json_pack("{s:i, s:i}", "index", (int)json_array_size(stage->textures),
                             "texCoord", (int)texture->uv_set);
    json_array_append_new(stage->textures, json_pack("{s:i, s:i}", "source", (int)image, "sampler",
                                                     (int)json_array_size(stage->samplers)));
    json_array_append_new(stage->samplers, sampler);
    const float *offset = texture->offset, *scale = texture->scale;
    if (offset[0] != 0 || offset[1] != 0 || scale[0] != 1 || scale[1] != 1 ||
        texture->rotation != 0)
        json_object_set_new(slot, "extensions",
                            json_pack("{s:{s:[f, f], s:[f, f], s:f}}", "KHR_texture_transform",
                                      "offset", offset[0], offset[1], "scale", scale[0], scale[1],
                                      "rotation", texture->rotation));
    return slot;
}

static json_t *slot_of(io_model *stage, const sup_scene *cooked, const uint32_t *images,
                       uint32_t texture) {
    return texture == SUP_NO_INDEX
               ? NULL
               : add_texture(stage, sup_scene_texture_at(cooked, texture), images[texture]);
}

static json_t *material_of(io_model *stage, const sup_scene *cooked, const uint32_t *images,
                           const sup_scene_material *m) {
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    json_t *color = slot_of(stage, cooked, images, m->color_texture);
    json_t *finish = slot_of(stage, cooked, images, m->metallic_roughness_texture);
    json_t *glow = slot_of(stage, cooked, images, m->emission_texture);
    json_t *bumps = slot_of(stage, cooked, images, m->normal_texture);
    float strength = max_f(v3_largest(m->emission), 1);
    json_t *material = json_pack(
        "{s:s, s:{s:[f, f, f, f], s:f, s:f, s:o*, s:o*}, s:[f, f, f], s:o*, s:o*, s:s, s:b}",
        "name", m->name, "pbrMetallicRoughness", "baseColorFactor", m->color[0], m->color[1],
        m->color[2], m->color[3], "metallicFactor", m->metallic, "roughnessFactor", m->roughness,
        "baseColorTexture", color, "metallicRoughnessTexture", finish, "emissiveFactor",
        m->emission.x / strength, m->emission.y / strength, m->emission.z / strength,
        "emissiveTexture", glow, "normalTexture", bumps, "alphaMode", modes[m->alpha_mode],
        "doubleSided", m->double_sided);
    if (m->alpha_mode == SUP_ALPHA_MASK)
        json_object_set_new(material, "alphaCutoff", json_real(m->alpha_cutoff));
    if (m->unlit)
        json_object_set_new(material, "extensions", json_pack("{s:{}}", "KHR_materials_unlit"));
    else if (strength > 1)
        json_object_set_new(material, "extensions",
                            json_pack("{s:{s:f}}", "KHR_materials_emissive_strength",
                                      "emissiveStrength", strength));
    return material;
}

const uint32_t *io_read_cooked_materials(const sup_scene *cooked, const char *path, io_model *stage,
                                         const io_log *log) {
    uint32_t count = 0;
    while (sup_scene_texture_at(cooked, count))
        count++;
    uint32_t *images = IO_ARENA_NEW(&stage->arena, uint32_t, count);
    json_t *known = json_object();
    for (uint32_t i = 0; i < count; i++)
        images[i] = read_image(stage, path, sup_scene_texture_at(cooked, i)->file, known, log);
    json_decref(known);
    const sup_scene_material *material;
    for (uint32_t i = 0; (material = sup_scene_material_at(cooked, i)) != NULL; i++)
        json_array_append_new(stage->materials, material_of(stage, cooked, images, material));
    return images;
}
