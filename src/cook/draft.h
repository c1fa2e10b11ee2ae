// What the stages of cooking hand on to each other. Each returns false if memory runs out, or if
// the notes that it recalls break a rule that later stages or the solver rely on.
#ifndef SUP_COOK_DRAFT_H
#define SUP_COOK_DRAFT_H

#include "cook/notes.h"
#include "core/math.h"
#include "core/sort.h"
#include "soft/asset.h"

typedef enum sup_fate { SUP_DROPPED, SUP_KEPT, SUP_FLIPPED, SUP_FATES } sup_fate;

// Side 3 * t + k of triangle t runs from its corner k to the next.
typedef struct sup_draft {
    const sup_mesh *mesh;
    sup_soft_asset *asset;
    sup_pool scratch;
    sup_notes *notes;           // may be null
    sup_keyed *entries, *spare; // to sort sides or input vertices

    bool is_only_drawn; // a proxy is simulated in its place

    uint32_t input_triangle_count;
    uint32_t *input_triangles;
    uint32_t *fates;  // a sup_fate for each of those
    uint32_t *welded; // for each input vertex, the one that stands for all that coincide with it

    // Vertices are input vertices until they are numbered, and the asset's afterwards.
    const sup_vec3 *positions;
    uint32_t triangle_count;
    uint32_t corner_count;
    uint32_t *corners;  // 3 for each triangle, or 2 for each segment
    uint32_t *source;   // the input triangle
    uint32_t *ring;     // for each side, the next on the same edge, round in a circle
    uint32_t *diagonal; // for each triangle, the side on its quad's diagonal, or SUP_NONE

    uint32_t chart_count;
    uint32_t *edge_at; // the edge to each of the asset's `neighbors`
} sup_draft;

static inline uint32_t next_side(uint32_t side) {
    return side % 3 == 2 ? side - 2 : side + 1;
}

static inline uint32_t side_from(const sup_draft *draft, uint32_t side) {
    return draft->corners[side];
}

static inline uint32_t side_to(const sup_draft *draft, uint32_t side) {
    return draft->corners[next_side(side)];
}

static inline uint32_t side_opposite(const sup_draft *draft, uint32_t side) {
    return draft->corners[next_side(next_side(side))];
}

// The other side on an edge that has exactly two, or SUP_NONE.
static inline uint32_t side_twin(const sup_draft *draft, uint32_t side) {
    uint32_t other = draft->ring[side];
    return other != side && draft->ring[other] == side ? other : SUP_NONE;
}

// Twice the area of the triangle with these corners, along its normal.
static inline sup_vec3 draft_normal(const sup_draft *draft, const uint32_t *corners) {
    const sup_vec3 *at = draft->positions;
    return triangle_normal(at[corners[0]], at[corners[1]], at[corners[2]]);
}

static inline bool draft_has_area(const sup_draft *draft, uint32_t triangle) {
    const uint32_t *c = draft->corners + 3 * triangle;
    const sup_vec3 *at = draft->positions;
    float longest = max_f(v3_distance(at[c[0]], at[c[1]]), v3_distance(at[c[0]], at[c[2]]));
    return v3_largest(draft_normal(draft, c)) > 1e-6F * longest * longest;
}

// In the order that they run.
bool sup_cook_weld(sup_draft *draft);
bool sup_cook_mend(sup_draft *draft);
bool sup_cook_find_quads(sup_draft *draft);
bool sup_cook_number_vertices(sup_draft *draft);
bool sup_cook_faces_and_edges(sup_draft *draft);
bool sup_cook_strands(sup_draft *draft);
bool sup_cook_batches(sup_draft *draft);
bool sup_cook_fans(sup_draft *draft);
bool sup_cook_riders(sup_draft *draft);
bool sup_cook_shading(sup_draft *draft);

// For each input vertex, a key that orders the rows of quads, or SUP_UNCHARTED. Null without
// memory.
#define SUP_UNCHARTED ((uint64_t)1 << 63)
uint64_t *sup_cook_charts(sup_draft *draft);

// `colors` has each bundle's, and `taken` room for each vertex.
bool sup_cook_strand_waves(sup_soft_asset *asset, const uint8_t *colors);
bool sup_cook_batch_waves(sup_soft_asset *asset, sup_batches *batches, uint32_t corners_each,
                          uint64_t *taken);

// Makes the proxy's asset carry the full mesh, which needs no edges, strands or batches.
bool sup_cook_binding(sup_draft *full, sup_draft *proxy);

// For lines, in place of mending, and of quads, faces and edges.
bool sup_cook_segments(sup_draft *draft);
bool sup_cook_line_edges(sup_draft *draft);

// Both kinds of mesh end their list of edges with this.
bool sup_cook_neighbors(sup_draft *draft);

#endif
