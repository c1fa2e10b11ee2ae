#include "io/model/finish.h"

#include <math.h>

io_finish io_finish_default(const char *name) {
    const io_texture_use none = {.texture = IO_NONE, .scale = {1, 1}};
    return (io_finish){.name = name,
                       .color = {0.8F, 0.8F, 0.8F, 1},
                       .roughness = 0.7F,
                       .color_map = none,
                       .emission_map = none,
                       .normal_map = none};
}

// NaN becomes 0.
static double fraction(double value) {
    return value > 0 ? fmin(value, 1) : 0;
}

static json_t *color_json(const float *color, int count, bool is_replaced) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_real(is_replaced && i < 3 ? 1 : fraction(color[i])));
    return list;
}

static bool set_texture(json_t *owner, const char *key, const io_texture_use *use) {
    if (use->texture == IO_NONE)
        return false;
    json_t *info = json_pack("{sI}", "index", (json_int_t)use->texture);
    if (use->uv_set > 0)
        json_object_set_new(info, "texCoord", json_integer(use->uv_set));
    const float *offset = use->offset;
    const float *scale = use->scale;
    if (offset[0] != 0 || offset[1] != 0 || scale[0] != 1 || scale[1] != 1)
        json_object_set_new(info, "extensions",
                            json_pack("{s{s[ff]s[ff]}}", "KHR_texture_transform", "offset",
                                      offset[0], 1.0 - scale[1] - offset[1], "scale", scale[0],
                                      scale[1]));
    json_object_set_new(owner, key, info);
    return true;
}

void io_model_add_finish(io_model *model, const io_finish *finish) {
    json_t *pbr = json_pack("{sfsf}", "metallicFactor", fraction(finish->metallic),
                            "roughnessFactor", fraction(finish->roughness));
    // These formats seldom say which side shows, and cloth is seen from both.
    json_t *material = json_pack("{sssosb}", "name", finish->name, "pbrMetallicRoughness", pbr,
                                 "doubleSided", true);
    bool is_textured = set_texture(pbr, "baseColorTexture", &finish->color_map);
    json_object_set_new(pbr, "baseColorFactor", color_json(finish->color, 4, is_textured));
    if (finish->color[3] < 1 || (is_textured && finish->has_texture_alpha))
        json_object_set_new(material, "alphaMode", json_string("BLEND"));

    set_texture(material, "normalTexture", &finish->normal_map);
    bool glows = set_texture(material, "emissiveTexture", &finish->emission_map);
    if (glows || finish->emission[0] > 0 || finish->emission[1] > 0 || finish->emission[2] > 0)
        json_object_set_new(material, "emissiveFactor", color_json(finish->emission, 3, glows));
    json_array_append_new(model->materials, material);
}

float io_roughness_from_shininess(float exponent) {
    return (float)(1 - sqrt(fraction(exponent / 1000.0)));
}

float io_linear_from_srgb(float value) {
    double encoded = fraction(value);
    if (encoded <= 0.04045)
        return (float)(encoded / 12.92);
    // x^2.4 is x^2 times the fifth root of x^2, which Newton's method finds from sqrt(x).
    double x = (encoded + 0.055) / 1.055;
    double root = sqrt(x);
    for (int i = 0; i < 6; i++)
        root = (4 * root + x * x / (root * root * root * root)) / 5;
    return (float)(x * x * root);
}
