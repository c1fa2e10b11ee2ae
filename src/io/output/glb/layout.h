// Divides a mesh into glTF primitives without moving or dropping a vertex.
#ifndef IO_OUTPUT_GLB_LAYOUT_H
#define IO_OUTPUT_GLB_LAYOUT_H

#include "io/model/model.h"

// The values are glTF's.
typedef enum io_glb_mode { IO_GLB_POINTS = 0, IO_GLB_LINES = 1, IO_GLB_TRIANGLES = 4 } io_glb_mode;

typedef struct io_glb_primitive {
    uint32_t material; // in the stage, or IO_NONE
    io_glb_mode mode;
    uint32_t *indices; // from its block's first vertex; null for points
    size_t index_count;
} io_glb_primitive;

// A run of vertices, and the primitives that share them. Players keep a copy of the vertices and
// their morph targets for each primitive, so blocks are cut wherever the order allows.
typedef struct io_glb_block {
    uint32_t first_vertex, vertex_count;
    io_glb_primitive *primitives;
    uint32_t primitive_count;
} io_glb_block;

typedef struct io_glb_layout {
    io_glb_block *blocks; // in turn, they hold every vertex once
    uint32_t block_count;
} io_glb_layout;

// `mesh` has at least one vertex. `reversed` turns its triangles over.
io_glb_layout io_glb_lay_out(io_arena *arena, const io_mesh *mesh, bool reversed);

#endif
