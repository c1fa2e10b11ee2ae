// What the stages of the pieces' contacts share. Impulses are in kg*m, as in holds.h.
#ifndef SUP_SOFT_PIECES_TOUCH_PARTS_H
#define SUP_SOFT_PIECES_TOUCH_PARTS_H

#include "soft/pieces/pieces.h"

// Of a piece's radius: how far it may move against another shape before their points are stale.
#define SUP_MAX_DRIFT 0.01F

// Of its radius: overlap that is left alone.
#define SUP_SLOP 1e-3F

// A change of a piece's travel in a substep. The turn is the inverse inertia times the moment.
typedef struct sup_shove {
    sup_vec3 move, turn, moment;
} sup_shove;

typedef struct sup_mover_node {
    sup_vec3 low, high;
    struct sup_mover *movers;     // listed by `next_in_node`
    struct sup_mover_node *child; // the first of two, or null
    struct sup_mover_node *after; // the next that is not below it
} sup_mover_node;

// A piece, as its touches see it.
typedef struct sup_mover {
    sup_shove shove;    // that is being solved for
    float inverse_mass; // 1/kg
    sup_vec3 inverse_inertia[3];
    sup_shove before, heading; // the shove before a sweep, and the way that sweeps are taking it

    sup_live_body *body;
    uint32_t piece;
    sup_vec3 position, start;        // at the start of the substep; the second is its `move` then
    sup_vec3 travel, turn;           // in this substep, if nothing touched it
    sup_vec3 moved, turned;          // in the one before
    sup_vec3 left_travel, left_turn; // as the latest solve left it
    sup_shove given[3];              // by that solve, for each sup_push
    float spare;                     // m by which its points may stray from `travel`, when found
    float strayed;                   // m that they may have moved since

    sup_vec3 low, high; // that it stays in, in the frame of the island's first body
    sup_mover_node nodes[2];
    struct sup_mover *next_in_node;
    uint32_t first_former;

    // Pieces that touch make a group, which is solved alone. Pinned ones belong to none.
    struct sup_mover *leader, *next;
    struct sup_touch *touches; // a leader has those of them all
} sup_mover;

// Vectors are in the axes of the touch: its normal, and two tangents.
typedef struct sup_touch_point {
    float x, y;  // along the tangents, from the first point
    float least; // travel along the normal that impulses must add
    float push_mass, rub_mass;
    sup_vec3 slide; // of a against b, if nothing touched them
    sup_vec3 impulse, change, heading;
    sup_vec3 responses[3]; // of the `press` to a push, and of the `shear` to a rub each way
    sup_vec3 carried;      // a collider's travel there
    sup_vec3 fit;          // on a face: its share in the press that fits the points best
    float gap;
    float kept; // its impulse along the normal, while overlap is eased
} sup_touch_point;

// The travel of a against b is split in two. Its `press` is the part along the normal and the turns
// about the tangents, and its `shear` the part along the tangents and the turn about the normal.
typedef struct sup_touch {
    sup_mover *a, *b; // b is null for a collider
    struct sup_touch *next;
    uint32_t count;
    float friction, restitution, slop;
    sup_vec3 axes[3];
    sup_vec3 arms[2];     // to the first point
    sup_vec3 coupling[3]; // the shear that each part of a pressing impulse gives
    bool is_face;
    sup_vec3 press_mass[3]; // of a face: the impulse that gives each part of a press
    sup_touch_point points[4];
    sup_touch_memory *memory;
    sup_near_collider *near;
} sup_touch;

// NOLINTBEGIN(bugprone-macro-parentheses): they declare their loops' variables
#define EACH_WITH_PIECES(body, first)                                                              \
    for (sup_live_body *body = (first); body; body = body->island.next)                            \
        if (body->pieces)

#define EACH_MOVER(mover, body)                                                                    \
    for (sup_mover *mover = (body)->pieces->touches.movers,                                        \
                   *mover##_end = mover + (body)->asset->vertex_count;                             \
         mover < mover##_end; mover++)

#define EACH_TOUCH(touch, body)                                                                    \
    for (sup_touch *touch = (body)->pieces->touches.each,                                          \
                   *touch##_end = touch + (body)->state->touch_count;                              \
         touch < touch##_end; touch++)

#define EACH_POINT(point, touch)                                                                   \
    for (sup_touch_point *point = (touch)->points; point < (touch)->points + (touch)->count;       \
         point++)

#define EACH_IN_GROUP(item, type, first) for (type *item = (first); item; item = item->next)
// NOLINTEND(bugprone-macro-parentheses)

static inline sup_touches *touches_of(const sup_mover *mover) {
    return &mover->body->pieces->touches;
}

static inline float mover_radius(const sup_mover *mover) {
    return mover->body->pieces->radius;
}

static inline sup_quat mover_rotation(const sup_mover *mover) {
    return mover->body->pieces->each[mover->piece].rotation;
}

// m that no point of it passes.
static inline float mover_reach(const sup_mover *mover, sup_vec3 travel, sup_vec3 turn) {
    return v3_length(travel) + v3_length(turn) * mover_radius(mover);
}

// From a's centre to b's.
static inline sup_vec3 movers_span(const sup_mover *a, const sup_mover *b) {
    return v3_add(v3_sub(b->position, a->position),
                  dv3_relative(b->body->state->origin, a->body->state->origin));
}

// From a's centre.
static inline sup_vec3 touch_arm(const sup_touch *touch, const sup_touch_point *point) {
    return v3_add_scaled(v3_add_scaled(touch->arms[0], touch->axes[1], point->x), touch->axes[2],
                         point->y);
}

// neighbours.c

// Visits, once each, the pairs of a list by `next_in_node` whose bounds meet.
void sup_movers_pair(sup_mover *list, void (*visit)(sup_mover *a, sup_mover *b));

// touch_room.c

// Empties the list, whose touches become the former ones.
void sup_touches_set_aside(sup_live_body *body);

// The next of the mover's former touches with the same two as `like`, or the first.
const sup_touch_memory *sup_touch_former(const sup_mover *mover, const sup_touch_memory *like,
                                         const sup_touch_memory *after);

// Returns null if the room is full of deeper ones.
sup_touch *sup_touch_keep(sup_mover *a, const sup_touch_memory *memory);

// meetings.c

// Lists the touches that the movers' `travel` and `spare` may bring about.
void sup_touches_list(sup_live_body *first);

// touch_masses.c

// For one that has just been listed. Its points' `carried` are in the world's axes until then.
void sup_touch_measure(sup_touch *touch);

// Follows a substep.
void sup_touch_advance(sup_touch *touch);

// impulses.c

// Sets the `given` of a group's movers, and the impulses and forces of its touches.
void sup_group_solve(sup_mover *leader);

#endif
