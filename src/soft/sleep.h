// Tells when a body has come to rest. docs/solver.md gives the rule and its reasons.
#ifndef SUP_SOFT_SLEEP_H
#define SUP_SOFT_SLEEP_H

#include "soft/body.h"

// A spell is the time over which a speed is measured.
uint32_t sup_spell_steps(float step);

// Starts one, from where the body now is.
void sup_sleep_begin_spell(sup_live_body *body);

// m/s that its vertices may average and be at rest. What nothing holds up must be quite still.
float sup_sleep_limit(const sup_live_body *body, bool is_held);

// m that its vertices, or the rims of its pieces, have gone since the spell began.
typedef struct sup_stray {
    float most, mean;
    float drift; // the length of the mean move
} sup_stray;

sup_stray sup_sleep_stray(const sup_live_body *body);

// It keeps its velocities, so that it wakes as if it had never slept.
void sup_sleep_fall(sup_live_body *body);

#endif
