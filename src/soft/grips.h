// A grip is a single tie to a mount, which may have a limit to its force.
#ifndef SUP_SOFT_GRIPS_H
#define SUP_SOFT_GRIPS_H

#include "soft/shown.h"
#include "soft/ties.h"

typedef struct sup_grip {
    struct sup_grip *next; // of those on its body that have a limit, during a step
    sup_ties *ties;
    sup_tie tie;
    uint32_t output; // the vertex as the host knows it
    float frequency, damping_ratio, max_force;
} sup_grip;

// Ties the body of `ties` at a spot, to a mount that stands unturned at `point`.
void sup_grip_take(sup_grip *grip, const sup_surroundings *world, const sup_spot *spot,
                   sup_dvec3 point);

// Follows its vertex through tears, and joins its body's `grips` if it has a limit.
void sup_grip_begin_step(sup_grip *grip);

// Softens each of the body's, for a substep whose moves are predicted, until it keeps to its limit.
void sup_grips_limit(const sup_live_body *body, uint32_t substep);

#endif
