// Most parts whose boxes overlap are just neighbours in the mesh. Two that have corners on one
// face cannot touch while the mesh is smooth at all their corners, and are passed over.
#ifndef SUP_SOFT_CONTACTS_RINGS_H
#define SUP_SOFT_CONTACTS_RINGS_H

#include "soft/contacts/surface.h"

enum { SUP_RING_NODES = 12 }; // the neighbours of a node that are kept; any more are tested in full

// For a node of the second tree of two: its neighbours in the first.
typedef struct sup_ring {
    uint32_t count, nodes[SUP_RING_NODES];
    uint16_t lanes[SUP_RING_NODES]
                  [SUP_LANES]; // for each of their parts, its own that are beside it
} sup_ring;

typedef struct sup_rings {
    sup_ring *of[SUP_PART_KINDS]; // vertices by triangles, edges by edges, and edges by triangles
    uint16_t *smooth[SUP_PART_KINDS]; // for each node, a bit for each part
    // Scratch.
    uint32_t *first_face, *faces, *first_part, *parts;
    uint16_t *lanes_at;
} sup_rings;

// For a surface that is to touch itself. False if memory runs out.
bool sup_rings_make(sup_live_body *body);

// After the parts are sorted.
void sup_rings_list(const sup_live_body *body);

// Finds where the mesh is smooth. `sums` is scratch for each vertex.
void sup_rings_measure(const sup_live_body *body, const sup_float4 *points, sup_float4 *sums);

// For each part of node `a`, the lanes of node `b` that are its neighbours; or null if none are.
static inline const uint16_t *rings_between(const sup_rings *rings, uint32_t kind_a, uint32_t a,
                                            uint32_t kind_b, uint32_t b) {
    const sup_ring *ring = &rings->of[kind_a == SUP_VERTICES ? 0 : kind_b][b];
    for (uint32_t n = 0; n < ring->count; n++)
        if (ring->nodes[n] == a)
            return ring->lanes[n];
    return NULL;
}

#endif
