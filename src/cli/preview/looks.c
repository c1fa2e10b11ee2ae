#include "cli/preview/looks.h"

#include "io/model/coincident.h"
#include "io/model/image.h"
#include "io/model/materials.h"
#include "preview/color.h"
#include <stdlib.h>

enum { GLTF_NEAREST = 9728, GLTF_CLAMP_TO_EDGE = 33071, GLTF_MIRRORED_REPEAT = 33648 };

// Indexed by whether it is read as colour.
struct cli_decoded_image {
    pv_texture *textures[2];
    bool failed;
};

void cli_looks_init(cli_looks *looks, const io_model *stage, const io_log *log) {
    *looks = (cli_looks){.stage = stage, .log = log};
    looks->materials =
        IO_ARENA_NEW(&looks->arena, pv_material *, json_array_size(stage->materials));
    looks->images = IO_ARENA_NEW(&looks->arena, struct cli_decoded_image, stage->image_count);
}

void cli_looks_free(cli_looks *looks) {
    for (uint32_t i = 0; i < looks->stage->image_count; i++)
        for (int k = 0; k < 2; k++)
            pv_texture_destroy(looks->images[i].textures[k]);
    io_arena_free(&looks->arena);
}

static const pv_texture *decoded(cli_looks *looks, uint32_t index, bool is_color) {
    struct cli_decoded_image *entry = &looks->images[index];
    if (entry->failed || entry->textures[is_color])
        return entry->textures[is_color];
    const io_image *image = &looks->stage->images[index];
    sup_error error = {.message = "out of memory"};
    io_pixels pixels;
    if (io_decode_image(image->data, image->size, &pixels, &error)) {
        entry->textures[is_color] =
            pv_texture_create(pixels.rgba, pixels.width, pixels.height, is_color);
        free(pixels.rgba);
    }
    entry->failed = !entry->textures[is_color];
    if (entry->failed)
        io_say(looks->log, IO_WARNING, "the preview leaves out image %u%s%s: %s", index,
               *image->name ? ", " : "", image->name, error.message);
    return entry->textures[is_color];
}

static float number_or(const json_t *value, float fallback) {
    return json_is_number(value) ? pv_clamp((float)json_number_value(value), -1e9F, 1e9F)
                                 : fallback;
}

static float number_at(const json_t *object, const char *key, float fallback) {
    return number_or(json_object_get(object, key), fallback);
}

static pv_vec vector_at(const json_t *object, const char *key, pv_vec fallback) {
    for (size_t i = 0; i < 4; i++)
        fallback[i] = number_or(json_array_get(json_object_get(object, key), i), fallback[i]);
    return fallback;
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

static pv_wrap wrap_at(const json_t *sampler, const char *key) {
    json_int_t code = json_integer_value(json_object_get(sampler, key));
    return code == GLTF_CLAMP_TO_EDGE     ? PV_CLAMP
           : code == GLTF_MIRRORED_REPEAT ? PV_MIRROR
                                          : PV_REPEAT;
}

// KHR_texture_transform: scale, then turn anticlockwise as the image is seen, then offset. This is
// the way of the specification's text and example; its GLSL turns the other way.
static void read_transform(pv_map *map, const json_t *transform) {
    pv_vec offset = vector_at(transform, "offset", pv_splat(0));
    pv_vec scale = vector_at(transform, "scale", pv_splat(1));
    float angle = number_at(transform, "rotation", 0), c = cosf(angle), s = sinf(angle);
    const float rows[2][3] = {{c * scale[0], s * scale[1], offset[0]},
                              {-s * scale[0], c * scale[1], offset[1]}};
    memcpy(map->transform, rows, sizeof rows);
}

static pv_map read_map(cli_looks *looks, const json_t *owner, const char *key, bool is_color) {
    const io_model *stage = looks->stage;
    const json_t *info = json_object_get(owner, key);
    const json_t *texture = item_named_by(info, "index", stage->textures);
    uint32_t image = index_at(texture, "source", stage->image_count);
    if (image == IO_NONE)
        image = index_at(extension(texture, "EXT_texture_webp"), "source", stage->image_count);
    if (image == IO_NONE)
        return (pv_map){0};
    const json_t *sampler = item_named_by(texture, "sampler", stage->samplers);
    const json_t *transform = extension(info, "KHR_texture_transform");
    uint32_t uv_set =
        index_at(json_object_get(transform, "texCoord") ? transform : info, "texCoord", PV_UV_SETS);
    pv_map map = {
        .texture = decoded(looks, image, is_color),
        .sampler = {wrap_at(sampler, "wrapS"), wrap_at(sampler, "wrapT"),
                    json_integer_value(json_object_get(sampler, "magFilter")) == GLTF_NEAREST},
        .uv_set = uv_set == IO_NONE ? 0 : uv_set};
    read_transform(&map, transform);
    return map;
}

static void read_finish(cli_looks *looks, const json_t *source, pv_material *material) {
    const json_t *pbr = json_object_get(source, "pbrMetallicRoughness");
    const json_t *glossy = extension(source, "KHR_materials_pbrSpecularGlossiness");
    if (glossy && !json_object_get(pbr, "baseColorTexture")) {
        material->color = vector_at(glossy, "diffuseFactor", pv_splat(1));
        material->color_map = read_map(looks, glossy, "diffuseTexture", true);
        material->roughness = 1 - pv_clamp(number_at(glossy, "glossinessFactor", 1), 0, 0.7F);
        return;
    }
    material->color = vector_at(pbr, "baseColorFactor", pv_splat(1));
    material->color_map = read_map(looks, pbr, "baseColorTexture", true);
    material->roughness = pv_clamp(number_at(pbr, "roughnessFactor", 1), 0, 1);
    material->metalness = pv_clamp(number_at(pbr, "metallicFactor", 1), 0, 1);
    material->finish_map = read_map(looks, pbr, "metallicRoughnessTexture", false);
}

static pv_material read_material(cli_looks *looks, const json_t *source) {
    const json_t *strength = extension(source, "KHR_materials_emissive_strength");
    pv_material material = {.emission = vector_at(source, "emissiveFactor", pv_splat(0)) *
                                        number_at(strength, "emissiveStrength", 1),
                            .alpha_cutoff = number_at(source, "alphaCutoff", 0.5F),
                            .unlit = extension(source, "KHR_materials_unlit") ||
                                     extension(source, "VRMC_materials_mtoon")};
    read_finish(looks, source, &material);
    if (pv_length(material.emission) > 0)
        material.emission_map = read_map(looks, source, "emissiveTexture", true);
    const char *mode = json_string_value(json_object_get(source, "alphaMode"));
    if (mode && !strcmp(mode, "MASK"))
        material.alpha_mode = PV_MASK;
    if (mode && !strcmp(mode, "BLEND"))
        material.alpha_mode = PV_BLEND;
    return material;
}

const pv_material *cli_looks_material(cli_looks *looks, uint32_t index) {
    const json_t *source = json_array_get(looks->stage->materials, index);
    if (!source)
        return NULL;
    if (!looks->materials[index]) {
        pv_material material = read_material(looks, source);
        looks->materials[index] = io_arena_copy(&looks->arena, &material, 1, sizeof material);
    }
    return looks->materials[index];
}

bool cli_is_blank(const pv_material *material) {
    pv_vec color = material->color;
    bool is_grey = fabsf(color[0] - color[1]) < 0.01F && fabsf(color[0] - color[2]) < 0.01F;
    bool is_polished_metal = material->metalness > 0.5F && material->roughness < 1;
    return is_grey && color[0] > 0.35F && !is_polished_metal && !material->color_map.texture &&
           !material->unlit && material->alpha_mode == PV_OPAQUE &&
           pv_length(material->emission) == 0;
}

const pv_material *cli_looks_plain(cli_looks *looks, uint32_t color) {
    pv_material material = {.color = pv_color(color), .roughness = 0.5F};
    return io_arena_copy(&looks->arena, &material, 1, sizeof material);
}

uint32_t cli_body_color(uint32_t n) {
    static const uint32_t colors[] = {0xE2654E, 0x2FA3A5, 0xEDB341, 0x5C80D6,
                                      0x83B655, 0xCF6BA4, 0xEE8E3C, 0x8D6FCB};
    return colors[n % (sizeof colors / sizeof *colors)];
}

const float *cli_normals_of(io_arena *arena, const io_mesh *mesh) {
    if (mesh->normals)
        return mesh->normals;
    float *normals = IO_ARENA_NEW(arena, float, 3 * (size_t)mesh->vertex_count);
    io_mesh_normals_from_faces(mesh, mesh->positions, false, normals);
    return normals;
}
