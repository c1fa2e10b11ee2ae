// Where each vertex of each frame is in a vertex animation texture.
#ifndef IO_OUTPUT_VAT_LAYOUT_H
#define IO_OUTPUT_VAT_LAYOUT_H

#include "io/model/model.h"

#define IO_VAT_MAX_SIDE 16384        // what desktop GPUs and engines take
#define IO_VAT_MAX_TEXELS (1U << 26) // 1 GB as RGBA floats

// Zeroed, it gives the defaults.
typedef struct io_vat_options {
    bool by_uv, is_openvat;
    uint32_t size; // a frame's width, and by UV its height too
} io_vat_options;

// Rows count from the top. Positions fill the upper half, and normals the lower in the same way.
typedef struct io_vat_layout {
    uint32_t width, height;
    uint32_t frame_count;
    uint32_t columns;                 // frames side by side
    uint32_t column_step, frame_step; // texels to the next frame across, and to the next down
    uint32_t *texels;                 // [vertex]: row * width + column, in frame 0
} io_vat_layout;

// `mesh` is only needed by UV. `texels` belongs to `arena`.
bool io_vat_lay_out(io_vat_layout *layout, io_arena *arena, const io_mesh *mesh,
                    uint32_t vertex_count, uint32_t frame_count, io_vat_options options,
                    sup_error *error);

static inline size_t io_vat_texel(const io_vat_layout *layout, uint32_t frame, uint32_t vertex) {
    return layout->texels[vertex] + (size_t)(frame % layout->columns) * layout->column_step +
           (size_t)(frame / layout->columns) * layout->frame_step * layout->width;
}

#endif
