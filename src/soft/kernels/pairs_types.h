// What the kernels for contact between faces and edges work on. They know points by their slots in
// arrays that all the bodies of an island share.
#ifndef SUP_SOFT_KERNELS_PAIRS_TYPES_H
#define SUP_SOFT_KERNELS_PAIRS_TYPES_H

#include "core/lanes.h"

typedef struct sup_box {
    sup_vec3 low, high;
} sup_box;

typedef struct sup_boxes {
    sup_floats low[3], high[3];
} sup_boxes;

// Edges as they stand halfway along their paths.
typedef struct sup_sticks {
    sup_floats center[3], span[3], length;
    sup_floats half_path[3];
    sup_floats stray; // of either end from that path
} sup_sticks;

typedef enum sup_pair_kind {
    SUP_POINT_FACE, // the point, then the triangle
    SUP_EDGE_EDGE,  // of faces, which leave it to their corners to touch at their ends
    SUP_LINE_EDGE,  // two edges that also touch at their ends
    SUP_EDGE_FACE   // for finding crossings
} sup_pair_kind;

// Pairs of one kind that may touch before they are next looked for. Idle lanes name slots too.
typedef struct sup_pairs {
    sup_indices slots[4];
    sup_floats gap; // m to keep between them
    sup_pair_kind kind;
    uint32_t count;
    float friction, restitution;
    float facing; // of the triangles, as in sup_mesh_motion
    uint32_t unused[11];
} sup_pairs;

// Of their distance at rest: the most that two parts of one body keep apart.
#define SUP_REST_SHARE 0.7F

// How points may move until pairs are next looked for.
typedef struct sup_sieve {
    const sup_float4 *start, *path;
    const sup_float4 *rest; // for pairs within one body: its shape at rest, from its first slot
    uint32_t first_slot;
} sup_sieve;

// The gap that each pair is to keep, and how far it may go into that.
typedef struct sup_prospects {
    sup_floats gap, clearance, closing;
} sup_prospects;

// The sum of weights times points is the vector from the second of a pair to the first.
typedef struct sup_nearness {
    sup_floats weights[4], normal[3];
    sup_floats distance, before; // along the normal: at the end of the substep, and at its start
} sup_nearness;

// Contacts that share no slot that can move. Each asks that its points' weighted travel along its
// normal be no less than `least`.
typedef struct sup_rows {
    sup_indices slots[4];
    sup_floats weights[4], normal[3];
    sup_floats gap;
    sup_floats most[2]; // that it asks for to make up that gap: as a push, and unfelt
    sup_floats least, friction;
    sup_floats impulse[3]; // on the first of the pair, in this substep
} sup_rows;

#endif
