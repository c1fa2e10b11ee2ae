// The colliders that a body may touch in a step, and what it does to them.
#ifndef SUP_SOFT_NEAR_H
#define SUP_SOFT_NEAR_H

#include "collide/contact.h"
#include "soft/report.h"
#include "soft/surroundings.h"

struct sup_live_body;

typedef struct sup_near_collider {
    const sup_live_collider *collider; // as the body sees it
    sup_live_collider *source;         // the world's, which is only read during a step
    uint64_t serial;                   // of that, which may be destroyed afterwards
    sup_dvec3 impulse, moment; // N*s on it, and their moment about the origin of the body's frame
} sup_near_collider;

typedef struct sup_near {
    uint32_t count, room;
    uint32_t last_count;     // between steps, when `count` is 0
    uint32_t beside_count;   // in `found`, at the start of a step
    sup_near_collider *each; // in the order that they were made
    sup_dvec3 origin;        // of the body's frame during the step
    uint32_t substeps_begun;
    sup_report *report;           // null unless it reports contacts
    struct sup_keyed *candidates; // scratch
    void **found;                 // likewise
} sup_near;

// Takes memory, and the def's list of colliders.
sup_status sup_near_make(struct sup_live_body *body, sup_error *error);

// For a body whose `step.low` and `step.high` are set.
void sup_near_find(struct sup_live_body *body);

// At the start of a step: lists in `found` the colliders that come within touch of the body's
// bounds in it, in the order that they were made.
void sup_near_list_beside(struct sup_live_body *body);

// After that, in place of the step: gives those what it gave them in the step before.
void sup_near_repeat(struct sup_live_body *body);

// At the end of a step: whether it has pushed a collider.
bool sup_near_is_touching(const struct sup_live_body *body);

// Between steps: the world with only the colliders that the body may touch there, at the latest
// step or at the clock. Their list lasts until the next call.
sup_surroundings sup_near_surroundings(struct sup_live_body *body, const sup_surroundings *world,
                                       sup_region within);

// Keeps the vertices, and a line's segments, out of planes, spheres, capsules and boxes. It may run
// again in a substep, after other contacts have moved them.
// `is_layered` says that the body may lie in layers, which a pinch must not press into one.
void sup_near_collide(struct sup_live_body *body, uint32_t substep, bool is_layered);

// An impulse that a body took.
typedef struct sup_blow {
    uint32_t vertex;
    sup_vec3 point;              // in the body's frame
    sup_vec3 normal;             // toward the body
    sup_vec3 impulse;            // N*s
    sup_near_collider *near;     // what it came from, or null
    struct sup_live_body *other; // likewise
} sup_blow;

// Gives a collider its share, and keeps the contact if the body reports them.
void sup_near_note(struct sup_live_body *body, const sup_blow *blow);

// After a step, and on one thread: adds what the body gave each collider to that collider's sum
// for the world's `update`.
void sup_near_hand_over(struct sup_live_body *body, uint64_t update);

#endif
