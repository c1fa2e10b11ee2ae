// What a plain renderer takes from a glTF material.
#ifndef IO_MODEL_PLAIN_MATERIAL_H
#define IO_MODEL_PLAIN_MATERIAL_H

#include "io/model/model.h"

enum {
    IO_GLTF_NEAREST = 9728,
    IO_GLTF_CLAMP = 33071,
    IO_GLTF_MIRROR = 33648,
    IO_GLTF_REPEAT = 10497
};

// Each is a `textureInfo`, or null.
typedef struct io_texture_slots {
    const json_t *color, *emission, *metallic_roughness, *normal;
} io_texture_slots;

// Leaves its textures to `slots`. The name is the JSON's own.
sup_scene_material io_describe_material(const json_t *source, io_texture_slots *slots);

// Fills all but the size and the file. Returns the image, or IO_NONE.
uint32_t io_describe_texture(const io_model *model, const json_t *slot, sup_scene_texture *texture);

#endif
