// The caller's polygons, and the asset that cooking makes of them.
#ifndef SUPPLE_MESH_H
#define SUPPLE_MESH_H

#include "param.h"

#define SUP_MAX_MESH_VERTICES 4000000U
#define SUP_MAX_MESH_CORNERS 24000000U
#define SUP_MAX_FACE_CORNERS 4096U
#define SUP_MAX_CLONES 100000U
#define SUP_MAX_HULL_POINTS 1024U // a convex hull keeps those that stand out most
#define SUP_MAX_LINKS_A_CLONE 64U // on average

// A view of the caller's arrays. Faces run anticlockwise seen from outside. A render mesh will do
// as it is: seams, unused vertices, empty, repeated and flipped faces, holes and all.
// If every face has 2 corners, the mesh is of lines: ropes, nets and wires.
typedef struct sup_mesh {
    uint32_t vertex_count;
    sup_array positions; // x, y, z
    // Optional x, y, z. Coincident vertices whose normals differ keep their hard edge. Without
    // normals, coincident vertices shade as one unless their faces meet at over 45 degrees.
    sup_array normals;
    uint32_t face_count;
    const uint32_t *indices;    // the corners of each face in turn
    const uint32_t *face_sizes; // corners of each face; null if all have `face_size`
    uint32_t face_size;         // 0 means 3
    uint32_t reserved[7];       // zeros
} sup_mesh;

// Splits every face of n corners into n - 2 triangles, concave faces too, exactly as cooking does.
// Writes three vertex indices for each, face by face, to `triangles`.
SUP_API sup_status sup_mesh_triangulate(const sup_mesh *mesh, uint32_t *triangles,
                                        sup_error *error);

// A mesh made ready for the solver. Immutable: any number of bodies, worlds and threads share it.
typedef struct sup_soft_asset sup_soft_asset;

typedef enum sup_body_mode {
    SUP_MODE_SOFT = 0, // a surface, or lines
    SUP_MODE_CLONES,   // a rigid copy of `clones.mesh` on each vertex, joined by springs
    SUP_MODE_RIGID     // the whole mesh as one rigid piece
} sup_body_mode;

// Clones and rigid bodies collide as convex hulls, and their mass is spread by area.
typedef struct sup_soft_asset_def {
    uint32_t size;
    sup_body_mode mode;
    const sup_mesh *mesh; // for clones, it needs no faces
    struct {
        const sup_mesh *mesh;
        float link_distance; // m: links clones up to this far apart; 0 links them along the edges
    } clones;
    sup_allocator allocator;
    // Optional: a coarser surface in the same place, which is simulated and carries `mesh`, with
    // its detail and normals. Maps, rest shapes and results are still for the vertices of `mesh`.
    // It is the proxy that collides, and it cannot tear.
    const sup_mesh *proxy;
} sup_soft_asset_def;

static inline sup_soft_asset_def sup_soft_asset_def_default(void) {
    sup_soft_asset_def def;
    sup_def_init(SUP_DEF_SOFT_ASSET, &def, sizeof def);
    return def;
}

// Welds seams, mends faces, recovers quads and lays out the springs. Keeps no pointer into `def`.
SUP_API sup_status sup_soft_asset_cook(const sup_soft_asset_def *def, sup_soft_asset **asset,
                                       sup_error *error);

// Destroy the bodies that use it first. Null is allowed.
SUP_API void sup_soft_asset_destroy(sup_soft_asset *asset);

// What cooking found. For clones, `vertices` and `edges` count the clones and their links, and the
// rest is of the mesh that is cloned. With a proxy, `input_vertices`, `area` and `volume` are of
// the full mesh, and the rest is of the proxy.
typedef struct sup_soft_asset_info {
    uint32_t size;
    uint32_t input_vertices;
    uint32_t vertices;  // simulated: welded, and used by a face
    uint32_t triangles; // a quad counts as two
    uint32_t quads;
    uint32_t edges; // without the diagonals of quads
    uint32_t boundary_edges;
    uint32_t non_manifold_edges;
    uint32_t dropped_triangles; // repeated, or without area
    uint32_t flipped_triangles; // wound against their neighbours
    uint32_t parts;             // pieces that share no vertex
    uint32_t closed_parts;      // those that hold a volume
    bool closed;                // every part does
    float area;                 // m^2
    float volume;               // m^3, of the closed parts
    float length;               // m, of a mesh of lines; 0 for a surface
    float boundary_length;      // m
    // m that the full mesh stands out of its proxy, leaving aside the furthest 1% of its vertices.
    // A body of at least this `thickness` keeps its detail out of what it touches.
    float overhang;
} sup_soft_asset_info;

// Set `info->size` to sizeof(*info) first.
SUP_API sup_status sup_soft_asset_get_info(const sup_soft_asset *asset, sup_soft_asset_info *info,
                                           sup_error *error);

#endif
