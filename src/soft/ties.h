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
    sup_vec3 lent_at;         // the borrower's move
    sup_vec3 pulled, impulse; // kg*m on the first end: by pulls in this substep, and in all
    float hardest;            // kg*m in one substep of the step
    // The gap that a jump has left: as at the end of the step, and its change in the step.
    sup_vec3 slack, closing;
} sup_tie;

typedef struct sup_ties {
    sup_live_body *bodies[2]; // the second is null for a mount
    sup_matrix from, to;      // the mount, at the ends of the step
    uint32_t count;
    sup_tie *each;
    float frequency, damping_ratio;
    float load; // kg that hangs by them
    bool has_jumped, has_slack;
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

static inline bool ties_hold(const sup_ties *ties) {
    return ties->count > 0 && ties->bodies[0]->step.is_running &&
           (!ties->bodies[1] || ties->bodies[1]->step.is_running);
}

static inline bool tie_is_rigid(const sup_ties *ties, const sup_tie *tie) {
    return ties->frequency == 0 && tie->weight >= 1;
}

// Counts an impulse on that end toward the force.
static inline void tie_record(sup_ties *ties, sup_tie *tie, uint32_t side, sup_vec3 impulse) {
    impulse = side ? v3_scale(impulse, -1) : impulse;
    ties->impulse = dv3_offset(ties->impulse, impulse);
    tie->impulse = v3_add(tie->impulse, impulse);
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

// Where the other end holds this one after the substep, in this one's frame.
sup_vec3 sup_tie_goal(const sup_ties *ties, const sup_tie *tie, uint32_t side, uint32_t substep);

// kg*m in the step: their net impulse, or what they spend against each other if that is more.
double sup_ties_strain(const sup_ties *ties);

// Adds to the body's `load`, for each piece: its arms times their hardest pulls in the latest step,
// in kg*m^2.
void sup_ties_add_swings(const sup_ties *ties, const sup_live_body *body);

// These three come before a step. The first takes the gaps as slack if an end has jumped.
void sup_ties_notice_jump(sup_ties *ties);

// The move of the first body, of `reach` at most, that best closes the slack.
sup_vec3 sup_ties_closing(const sup_ties *ties, float reach);

// Takes in `reach` of the slack. What the shifts of the bodies do not close is pulled shut.
void sup_ties_ease(sup_ties *ties, float reach);

#endif
