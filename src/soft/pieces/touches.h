// Contacts of pieces with colliders and with each other: impulses on up to four points each, which
// start from those of the substep before (Catto 2005). Points count before they meet, so nothing
// tunnels.
#ifndef SUP_SOFT_PIECES_TOUCHES_H
#define SUP_SOFT_PIECES_TOUCHES_H

#include "soft/body.h"

// In the state block: where a piece meets another, or a part of a collider with one normal. The
// other's frame is a piece's own, or for a collider the body's.
typedef struct sup_touch_memory {
    uint64_t other;              // the serial of its body or collider
    uint32_t piece, other_piece; // the second is SUP_NONE for a collider
    uint64_t stamp;              // of the shapes when the points were found; 0 if they were moving
    uint32_t count;
    float margin;        // m: the gap up to which points were sought
    float closer;        // m less than their thickness that the two keep apart
    float gap;           // m: the least
    sup_vec3 place;      // of the piece in the other's frame, when the points were found
    sup_quat rotation;   // likewise
    sup_vec3 normal;     // in the other's frame, toward the piece
    sup_vec3 anchors[4]; // in the piece's frame
    float heights[4];    // of the other's surface along the normal
    sup_vec3 forces[4];  // N, in the world's axes
} sup_touch_memory;

// Of two pieces, the smaller one's body keeps the touch. All arrays but `movers` have `room`.
typedef struct sup_touches {
    uint32_t room;
    sup_touch_memory *memory; // the state's `touch_count` of them
    struct sup_touch *each;
    struct sup_mover *movers; // for each piece

    // While they are found anew.
    sup_touch_memory *former;
    uint32_t *next_former; // of the same piece
    uint32_t *shallowest;  // a heap, once the room is full
    bool has_heap;
    uint32_t dropped, most_dropped; // now, and in this step

    uint32_t substep;
    bool is_solved;    // in that substep
    bool is_found;     // in this step
    bool is_starting;  // they have never been found
    bool meets_moving; // a collider near it moves in this step
} sup_touches;

uint32_t sup_touches_room(const sup_live_body *body);

// `memory` is in the state block. Failure marks the body's pool.
void sup_touches_make(sup_live_body *body, sup_touch_memory *memory);

// These four are for the bodies of an island, listed from `first` by `island.next`; those without
// pieces are passed over. This one comes when their step has begun.
void sup_touches_find(sup_live_body *first);

// Before anything moves in a substep.
void sup_touches_prepare(sup_live_body *first, uint32_t substep);

// After that. If it runs again in the substep, it takes back what it did and solves afresh.
void sup_touches_solve(sup_live_body *first);

// Before the step ends.
void sup_touches_remember(sup_live_body *first);

// For a teleport.
void sup_touches_turn(sup_live_body *body, sup_quat turn);

#endif
