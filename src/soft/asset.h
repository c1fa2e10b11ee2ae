// A cooked mesh: its topology, laid out for the kernels, and its rest positions. It holds no
// lengths, masses or stiffnesses, since each body has its own scale and material.
#ifndef SUP_SOFT_ASSET_H
#define SUP_SOFT_ASSET_H

#include "collide/trimesh.h"
#include "core/memory.h"
#include <supple/mesh.h>

// A triangle, whose last corner and edge are SUP_NONE, or a quad whose diagonal starts at corner 0.
typedef struct sup_face {
    uint32_t corners[4];
    uint32_t edges[4];
} sup_face;

typedef struct sup_edge {
    uint32_t ends[2];
    // How far its pull disturbs the edges of other strands at its ends: 0 where its strand is
    // straight or they cross it at right angles, and up to 2.
    float coupling;
} sup_edge;

typedef struct sup_span {
    uint32_t begin, end;
} sup_span;

// A mesh with this many vertices is cooked so that up to so many threads can step it.
enum { SUP_LARGE_MESH = 8192, SUP_MOST_SHARES = 16 };

// Spans of bundles or batches that have no vertex in common.
typedef struct sup_wave {
    uint32_t count;
    sup_span shares[SUP_MOST_SHARES];
} sup_wave;

// Waves are done one after another. Without any, the bundles or batches are done in their order.
typedef struct sup_waves {
    uint32_t count;
    sup_wave *each;
} sup_waves;

// A strand is a line of edges that runs as straight as it can. A bundle is strands that share no
// vertex, side by side in lanes and end to end in each: row r holds a vertex, and the edge after.
typedef struct sup_bundle {
    uint32_t first_row, row_count;
    uint32_t strand_count; // lanes in use
    bool is_run;           // each of its rows is
} sup_bundle;

// Two quads in the same half of a run share no vertex if they are an even number apart.
enum { SUP_HALF_RUN = SUP_LANES / 2 };

// Groups of SUP_LANES items. Each group is one row for each corner. The items of a group share no
// vertex, unless its rows are runs; then kernels also work on idle lanes, whose springs are off.
typedef struct sup_batches {
    uint32_t count;
    sup_indices *corners;
    sup_indices *offsets; // of those, in bytes
    uint32_t *runs;       // for each row, its first vertex, or SUP_NONE; null if none is a run
    sup_waves waves;
} sup_batches;

// For each group of SUP_LANES vertices, the offsets in bytes of those round each of them, in turn.
typedef struct sup_fans {
    uint32_t count, *first_row;
    sup_indices *rows;
} sup_fans;

// The springs that act on an angle between four vertices. A quad's corners run round it; a
// hinge's are the ends of its edge, then the far corners of its two triangles. The end with the
// lower number comes first, except on the diagonal of a quad. A line bends at a joint: the
// vertex before, its own, the one after, and its own again.
typedef enum sup_angle_kind { SUP_SHEAR, SUP_BEND, SUP_ANGLE_KINDS } sup_angle_kind;

// An input vertex that no face uses. It keeps its place beside a triangle.
typedef struct sup_rider {
    uint32_t input;
    uint32_t corners[3]; // the nearest vertex first
    sup_vec3 offset;     // from that vertex
} sup_rider;

// A triangle adds its normal to the groups of input vertices that shade as one.
typedef struct sup_shaded_triangle {
    uint32_t corners[3];
    uint32_t groups[3];
} sup_shaded_triangle;

struct sup_soft_asset {
    sup_pool pool;
    sup_soft_asset_info info;
    bool is_lines;         // it has edges and no faces
    bool is_clones;        // and those edges are links between rigid pieces
    bool is_rigid;         // and there is only one piece
    sup_soft_asset *piece; // the mesh of each
    sup_hull hull;         // of that mesh
    sup_trimesh hull_mesh;
    // If this is a proxy, the full mesh. The inputs are then that mesh's vertices:
    // `input_of_vertex` and `vertex_of_input` name one close by, there are no indices, riders or
    // shaded triangles, and `group_count` is the room that drawing needs for its frames.
    const struct sup_detail *detail;

    // Arrays of vertices have room for `padded_count`. Lanes that are not in use name a vertex past
    // `vertex_count`, which never moves.
    uint32_t vertex_count, padded_count;
    sup_vec3 *positions;
    sup_vec3 center;                      // of the bounds
    uint32_t *first_neighbor, *neighbors; // along edges

    uint32_t face_count, edge_count;
    sup_face *faces;
    sup_edge *edges;

    uint32_t bundle_count, row_count, longest_bundle;
    sup_bundle *bundles;
    sup_indices *row_vertices, *row_offsets; // the second in bytes
    sup_indices *row_edges;                  // SUP_NONE past a strand's end
    sup_waves strand_waves;

    sup_batches angles[SUP_ANGLE_KINDS];
    sup_span *passage;    // for each vertex of lines: where the line comes from, and goes on to
    sup_batches segments; // of lines
    sup_batches closed_triangles, open_triangles; // by the part that they are in
    sup_span *closed_parts;                       // their vertices, which come first
    uint32_t closed_vertex_count;
    sup_fans fans; // of those

    uint32_t output_count;          // the input's vertices, and those that tears have split off
    uint32_t index_count, *indices; // the input's triangles or segments
    uint32_t *input_of_vertex;      // one of those that it stands for
    uint32_t *vertex_of_input;      // SUP_NONE for a rider
    uint32_t *group_of_input;
    uint32_t rider_count, group_count, shaded_count;
    sup_rider *riders;
    sup_shaded_triangle *shaded;
};

static inline bool asset_is_large(const sup_soft_asset *asset) {
    return asset->vertex_count >= SUP_LARGE_MESH;
}

// Fills `first_neighbor` and `neighbors` from the edges, but for those that `cut` marks. That and
// `edge_at`, which gets the edge to each neighbour, may be null.
void sup_list_neighbors(sup_soft_asset *asset, const bool *cut, uint32_t *edge_at);

#endif
