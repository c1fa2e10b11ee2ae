// Renumbers the references between glTF's materials, textures and images.
#ifndef IO_MODEL_MATERIALS_H
#define IO_MODEL_MATERIALS_H

#include "io/model/model.h"

// Old index i becomes `to[i]`, or i + `offset` if `to` is null. A reference that is not below
// `count`, or that becomes IO_NONE, is removed.
typedef struct io_renumbering {
    size_t count;
    const uint32_t *to;
    uint32_t offset;
} io_renumbering;

// IO_NONE if `index` is not a valid reference.
uint32_t io_renumber(const json_t *index, io_renumbering numbering);

// Renumbers `object[key]`. Returns false, and removes the key, if it refers to nothing.
bool io_renumber_key(json_t *object, const char *key, io_renumbering numbering);

// Every `*Texture` of a material, in extensions of any name too. Returns false if any is removed.
bool io_renumber_material_textures(json_t *material, io_renumbering textures);

// The `source` of a texture and of each of its extensions. Returns whether any is left.
bool io_renumber_texture_images(json_t *texture, io_renumbering images);

#endif
