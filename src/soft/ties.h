// A tie holds a point of one body to a point of another, or to a point on a mount.
#ifndef SUP_SOFT_TIES_H
#define SUP_SOFT_TIES_H

#include "soft/body.h"

typedef struct sup_tie {
    uint32_t vertex[2];
    sup_vec3 offset[2]; // in the space of a piece's mesh, or of the mount
    float length;       // at a scale of 1
    float weight;
    float softness; // 1/kg, in this substep
    float loan;     // kg
    uint32_t borrower;
    sup_vec3 lent_at; // the borrower's move
} sup_tie;

typedef struct sup_ties {
    sup_live_body *bodies[2]; // the second is null for a mount
    sup_matrix from, to;      // the mount, at the ends of the step
    uint32_t count;
    sup_tie *each;
    float frequency, damping_ratio;
    bool collide;             // its two bodies still do
    sup_dvec3 impulse;        // kg*m on the first body so far
    struct sup_ties *next[2]; // among the `ties` of each body
} sup_ties;

static inline sup_ties *ties_next(const sup_ties *ties, const sup_live_body *body) {
    return ties->next[ties->bodies[0] != body];
}

// Null for a mount.
static inline sup_live_body *ties_other(const sup_ties *ties, const sup_live_body *body) {
    return ties->bodies[ties->bodies[0] == body];
}

// Ties the vertices of `maps[0]` where they now are: to the nearest of `maps[1]`, or to the mount
// at `to`. A null map is all of them.
sup_status sup_ties_make(sup_ties *ties, const sup_map *const maps[2], float phase, sup_pool *pool,
                         sup_error *error);

// Unties them all.
void sup_ties_release(sup_ties *ties);

// Also takes them off their bodies' lists.
void sup_ties_destroy(sup_ties *ties);

// Moves the two ends of each toward each other, before the edges are solved and again after. A
// spring pulls only once.
void sup_ties_pull(sup_ties *ties, uint32_t substep, bool is_first);

// A light vertex cannot pass the pull of its edges on to something heavy in one substep. So while
// its edges are solved it borrows the other end's mass, and then hands over that mass's momentum.
void sup_ties_lend(sup_ties *ties);
void sup_ties_repay(sup_ties *ties);

#endif
