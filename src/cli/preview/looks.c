#include "cli/preview/looks.h"

#include "io/model/coincident.h"
#include "io/model/image.h"
#include "io/model/plain_material.h"
#include "preview/color.h"
#include <stdlib.h>

#define MOST_PIXELS 2e9 // of all textures: 119 of 4096 a side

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

static bool has_room_for(cli_looks *looks, const io_image *image, sup_error *error) {
    io_pixels sides = {0};
    if (!io_measure_image(image->data, image->size, &sides, error))
        return false;
    looks->pixels += (double)sides.width * sides.height;
    return looks->pixels <= MOST_PIXELS ||
           IO_FAIL(error, SUP_ERROR_LIMIT, "the textures have %.0f pixels so far; the most is %.0f",
                   looks->pixels, MOST_PIXELS);
}

static const pv_texture *decoded(cli_looks *looks, uint32_t index, bool is_color) {
    struct cli_decoded_image *entry = &looks->images[index];
    if (entry->failed || entry->textures[is_color])
        return entry->textures[is_color];
    const io_image *image = &looks->stage->images[index];
    sup_error error;
    io_pixels pixels;
    if (has_room_for(looks, image, &error) &&
        io_decode_image(image->data, image->size, &pixels, &error)) {
        entry->textures[is_color] =
            pv_texture_create(pixels.rgba, pixels.width, pixels.height, is_color);
        free(pixels.rgba);
        if (!entry->textures[is_color])
            io_out_of_memory();
    }
    entry->failed = !entry->textures[is_color];
    if (entry->failed)
        io_say(looks->log, IO_WARNING, "the preview leaves out image %u%s%s: %s", index,
               *image->name ? ", " : "", image->name, error.message);
    return entry->textures[is_color];
}

static pv_wrap wrap_of(sup_wrap wrap) {
    return wrap == SUP_WRAP_CLAMP ? PV_CLAMP : wrap == SUP_WRAP_MIRROR ? PV_MIRROR : PV_REPEAT;
}

// KHR_texture_transform: scale, then turn anticlockwise as the image is seen, then offset. This is
// the way of the specification's text and example; its GLSL turns the other way.
static pv_map read_map(cli_looks *looks, const json_t *slot, bool is_color) {
    sup_scene_texture t;
    uint32_t image = io_describe_texture(looks->stage, slot, &t);
    if (image == IO_NONE)
        return (pv_map){0};
    float c = cosf(t.rotation), s = sinf(t.rotation);
    return (pv_map){.texture = decoded(looks, image, is_color),
                    .sampler = {wrap_of(t.wrap_u), wrap_of(t.wrap_v), t.nearest},
                    .uv_set = t.uv_set < PV_UV_SETS ? t.uv_set : 0,
                    .transform = {{c * t.scale[0], s * t.scale[1], t.offset[0]},
                                  {-s * t.scale[0], c * t.scale[1], t.offset[1]}}};
}

static pv_material read_material(cli_looks *looks, const json_t *source) {
    io_texture_slots slots;
    sup_scene_material plain = io_describe_material(source, &slots);
    pv_material material = {
        .color = {plain.color[0], plain.color[1], plain.color[2], plain.color[3]},
        .emission = pv_from_vec3(plain.emission),
        .roughness = plain.roughness,
        .metalness = plain.metallic,
        .alpha_mode = plain.alpha_mode == SUP_ALPHA_MASK    ? PV_MASK
                      : plain.alpha_mode == SUP_ALPHA_BLEND ? PV_BLEND
                                                            : PV_OPAQUE,
        .alpha_cutoff = plain.alpha_cutoff,
        .unlit = plain.unlit};
    material.color_map = read_map(looks, slots.color, true);
    material.finish_map = read_map(looks, slots.metallic_roughness, false);
    material.emission_map = read_map(looks, slots.emission, true);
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
