// Gives each vertex of a mesh a texel, for offset textures and baked animation.
#ifndef SUPPLE_TEXTURE_LAYOUT_H
#define SUPPLE_TEXTURE_LAYOUT_H

#include "param.h"

#define SUP_MAX_TEXTURE_WIDTH 16384U

// Any number of objects may share one, but only one thread at a time may write textures with it.
typedef struct sup_texture_layout sup_texture_layout;

typedef enum sup_layout_kind {
    SUP_LAYOUT_INDEX = 0, // vertex i has column i % width of row i / width
    // A square, in which a vertex has texel max(ceil(uv * width) - 1, 0). A UV past 1 counts as 1.
    // Only coincident vertices may share a texel, which holds the first of them.
    SUP_LAYOUT_UV
} sup_layout_kind;

typedef struct sup_texture_layout_def {
    uint32_t size;
    sup_layout_kind kind;
    // Texels. 0 gives the smallest square that works, less any rows that `index` leaves empty.
    uint32_t width;
    uint32_t vertex_count; // for a body that can tear, its `max_vertex_count`
    sup_array positions;   // x, y, z: only `uv` needs these two
    sup_array uvs;         // u, v: v = 0 is the first row in memory
    sup_allocator allocator;
} sup_texture_layout_def;

static inline sup_texture_layout_def sup_texture_layout_def_default(void) {
    sup_texture_layout_def def;
    sup_def_init(SUP_DEF_TEXTURE_LAYOUT, &def, sizeof def);
    return def;
}

// If different vertices share a texel, it fails with SUP_ERROR_BAD_MESH, and says how many do and
// the smallest size that works, or that the UVs overlap. Keeps no pointer into `def`.
SUP_API sup_status sup_texture_layout_create(const sup_texture_layout_def *def,
                                             sup_texture_layout **layout, sup_error *error);

// Null is allowed.
SUP_API void sup_texture_layout_destroy(sup_texture_layout *layout);

typedef struct sup_texture_layout_info {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t width, height;
    const uint32_t *texels; // row * width + column, for each vertex; the layout's own array
} sup_texture_layout_info;

// Set `info->size` to sizeof(*info) first.
SUP_API sup_status sup_texture_layout_get_info(const sup_texture_layout *layout,
                                               sup_texture_layout_info *info, sup_error *error);

// Writes the u, v at which each vertex reads the texture: the centre of its texel.
SUP_API sup_status sup_texture_layout_read_uvs(const sup_texture_layout *layout, sup_buffer uvs,
                                               sup_error *error);

#endif
