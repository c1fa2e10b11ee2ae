// The colours and textures of formats other than glTF, and the glTF material nearest to them.
#ifndef IO_MODEL_FINISH_H
#define IO_MODEL_FINISH_H

#include "io/model/model.h"

typedef struct io_texture_use {
    uint32_t texture; // or IO_NONE
    uint32_t uv_set;
    float offset[2], scale[2]; // of UVs whose v counts from the bottom
} io_texture_use;

typedef struct io_finish {
    const char *name;
    float color[4], emission[3]; // linear
    float metallic, roughness;
    bool has_texture_alpha; // the colour texture's alpha is opacity
    io_texture_use color_map, emission_map, normal_map;
} io_finish;

// Matt light grey, without textures.
io_finish io_finish_default(const char *name);

// Appends it to the model's materials. A colour texture replaces the colour and does not tint it,
// as in the programs that write these formats.
void io_model_add_finish(io_model *model, const io_finish *finish);

// From Phong's exponent, 0 to 1000, as Blender reads and writes it.
float io_roughness_from_shininess(float exponent);

// Clamped to between 0 and 1. Colours can drive maps, so this rounds alike on every machine.
float io_linear_from_srgb(float value);

#endif
