// Contacts of pieces: sequential impulses on up to four points each, which start from those of the
// substep before (Catto 2005). Points count before they meet, so nothing tunnels.
#ifndef SUP_SOFT_PIECES_TOUCHES_H
#define SUP_SOFT_PIECES_TOUCHES_H

#include "soft/body.h"

// In the state block: what a touch hands on to the next step.
typedef struct sup_touch_memory {
    uint64_t other; // its serial
    uint32_t piece, count;
    sup_vec3 anchors[4]; // in the piece's axes
    sup_vec3 forces[4];  // N
} sup_touch_memory;

typedef struct sup_touch_point {
    sup_vec3 other;   // on the collider, in the body's frame
    sup_vec3 arm;     // of the anchor, in this substep
    sup_vec3 carried; // the collider's travel there
    float gap, approach;
    float masses[3], impulses[3]; // along the axes
} sup_touch_point;

typedef struct sup_touch {
    sup_touch_memory memory;
    const sup_live_collider *collider;
    sup_vec3 axes[3]; // the normal, and two tangents
    float drift;      // m that the two may have moved since the points were found
    sup_touch_point points[4];
} sup_touch;

typedef struct sup_touches {
    uint32_t count;
    sup_touch *each;
    sup_touch_memory *memory;
} sup_touches;

static inline uint32_t touches_room(const sup_soft_asset *asset) {
    return 8 * asset->vertex_count + 56;
}

// These four are for the bodies of an island, listed from `first` by `island.next`; those without
// pieces are passed over. This one lists what each piece may meet in the step that has begun.
void sup_touches_find(sup_live_body *first);

// Before anything moves in a substep, and after.
void sup_touches_prepare(sup_live_body *first, uint32_t substep);
void sup_touches_solve(sup_live_body *first);

// Before the step ends.
void sup_touches_remember(sup_live_body *first);

// For a teleport.
void sup_touches_turn(sup_live_body *body, sup_quat turn);

#endif
