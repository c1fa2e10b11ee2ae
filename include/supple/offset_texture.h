// Writes how far each vertex is from its undeformed pose into a texture, for a vertex shader to
// add. That pose is the one that the object's node, and its skin if it has one, give the mesh.
#ifndef SUPPLE_OFFSET_TEXTURE_H
#define SUPPLE_OFFSET_TEXTURE_H

#include "deformer.h"
#include "jiggle.h"
#include "soft_body.h"
#include "texture_layout.h"

typedef enum sup_texel_format {
    SUP_TEXEL_RGBA32F = 0,
    SUP_TEXEL_RGBA16F // rounded to the nearest, and held within 65504
} sup_texel_format;

typedef enum sup_offset_axes {
    SUP_AXES_WORLD = 0, // add the offset after the object's matrix
    SUP_AXES_OBJECT     // in the mesh's own space and units: add it before
} sup_offset_axes;

// The caller's pixels, of the layout's width and height. A vertex's texel gets x, y, z and 1, and
// other texels are left alone. Zeroed fields are the defaults.
typedef struct sup_offset_texture {
    uint32_t size; // sizeof(sup_offset_texture)
    sup_texel_format format;
    sup_offset_axes axes;
    uint32_t row_pitch;         // bytes; 0 means tightly packed
    sup_texture_layout *layout; // not const, since writing works in its memory
    void *offsets;              // either may be null
    void *normals;              // of unit length, from -1 to 1
} sup_offset_texture;

// Each writes the object as at the clock's time, and allocates nothing.
SUP_API sup_status sup_soft_body_read_texture(sup_world *world, sup_soft_body body,
                                              const sup_offset_texture *texture, sup_error *error);
SUP_API sup_status sup_jiggle_read_texture(sup_world *world, sup_jiggle jiggle,
                                           const sup_offset_texture *texture, sup_error *error);
SUP_API sup_status sup_deformer_read_texture(sup_world *world, sup_deformer deformer,
                                             const sup_offset_texture *texture, sup_error *error);

#endif
