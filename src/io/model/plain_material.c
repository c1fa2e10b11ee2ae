#include "io/model/plain_material.h"

#include "core/math.h" // inline arithmetic alone
#include "io/model/materials.h"
#include <string.h>

static float number_or(const json_t *value, float fallback) {
    return json_is_number(value) ? clamp_f((float)json_number_value(value), -1e9F, 1e9F) : fallback;
}

static float number_at(const json_t *object, const char *key, float fallback) {
    return number_or(json_object_get(object, key), fallback);
}

static void read_vector(const json_t *object, const char *key, float fallback, float *vector,
                        size_t width) {
    for (size_t i = 0; i < width; i++)
        vector[i] = number_or(json_array_get(json_object_get(object, key), i), fallback);
}

static const json_t *extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

// IO_NONE unless it is a whole number under `count`.
static uint32_t index_at(const json_t *object, const char *key, size_t count) {
    return io_renumber(json_object_get(object, key), (io_renumbering){.count = count});
}

static const json_t *item_named_by(const json_t *object, const char *key, const json_t *array) {
    return json_array_get(array, index_at(object, key, json_array_size(array)));
}

static sup_wrap wrap_at(const json_t *sampler, const char *key) {
    json_int_t code = json_integer_value(json_object_get(sampler, key));
    return code == IO_GLTF_CLAMP    ? SUP_WRAP_CLAMP
           : code == IO_GLTF_MIRROR ? SUP_WRAP_MIRROR
                                    : SUP_WRAP_REPEAT;
}

uint32_t io_describe_texture(const io_model *model, const json_t *slot,
                             sup_scene_texture *texture) {
    const json_t *source = item_named_by(slot, "index", model->textures);
    const json_t *sampler = item_named_by(source, "sampler", model->samplers);
    const json_t *transform = extension(slot, "KHR_texture_transform");
    uint32_t uv_set = index_at(json_object_get(transform, "texCoord") ? transform : slot,
                               "texCoord", IO_MAX_UV_SETS);
    *texture = (sup_scene_texture){
        .uv_set = uv_set == IO_NONE ? 0 : uv_set,
        .wrap_u = wrap_at(sampler, "wrapS"),
        .wrap_v = wrap_at(sampler, "wrapT"),
        .rotation = number_at(transform, "rotation", 0),
        .nearest = json_integer_value(json_object_get(sampler, "magFilter")) == IO_GLTF_NEAREST};
    read_vector(transform, "offset", 0, texture->offset, 2);
    read_vector(transform, "scale", 1, texture->scale, 2);
    uint32_t image = index_at(source, "source", model->image_count);
    return image != IO_NONE
               ? image
               : index_at(extension(source, "EXT_texture_webp"), "source", model->image_count);
}

static void read_finish(const json_t *source, sup_scene_material *material,
                        io_texture_slots *slots) {
    const json_t *pbr = json_object_get(source, "pbrMetallicRoughness");
    const json_t *glossy = extension(source, "KHR_materials_pbrSpecularGlossiness");
    if (glossy && !json_object_get(pbr, "baseColorTexture")) {
        read_vector(glossy, "diffuseFactor", 1, material->color, 4);
        slots->color = json_object_get(glossy, "diffuseTexture");
        material->roughness = 1 - clamp_f(number_at(glossy, "glossinessFactor", 1), 0, 0.7F);
        return;
    }
    read_vector(pbr, "baseColorFactor", 1, material->color, 4);
    slots->color = json_object_get(pbr, "baseColorTexture");
    material->roughness = clamp_f(number_at(pbr, "roughnessFactor", 1), 0, 1);
    material->metallic = clamp_f(number_at(pbr, "metallicFactor", 1), 0, 1);
    slots->metallic_roughness = json_object_get(pbr, "metallicRoughnessTexture");
}

sup_scene_material io_describe_material(const json_t *source, io_texture_slots *slots) {
    const char *name = json_string_value(json_object_get(source, "name"));
    const char *mode = json_string_value(json_object_get(source, "alphaMode"));
    float emission[3];
    read_vector(source, "emissiveFactor", 0, emission, 3);
    sup_scene_material material = {
        .size = sizeof material,
        .alpha_mode = mode && strcmp(mode, "MASK") == 0    ? SUP_ALPHA_MASK
                      : mode && strcmp(mode, "BLEND") == 0 ? SUP_ALPHA_BLEND
                                                           : SUP_ALPHA_OPAQUE,
        .name = name ? name : "",
        .emission = v3_scale(
            v3_load(emission),
            number_at(extension(source, "KHR_materials_emissive_strength"), "emissiveStrength", 1)),
        .alpha_cutoff = number_at(source, "alphaCutoff", 0.5F),
        .double_sided = json_is_true(json_object_get(source, "doubleSided")),
        .unlit =
            extension(source, "KHR_materials_unlit") || extension(source, "VRMC_materials_mtoon")};
    *slots = (io_texture_slots){.normal = json_object_get(source, "normalTexture")};
    if (v3_largest(material.emission) > 0)
        slots->emission = json_object_get(source, "emissiveTexture");
    read_finish(source, &material, slots);
    return material;
}
