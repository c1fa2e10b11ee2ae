// When an emitter's own births fall due.
#ifndef SUP_PARTICLES_SCHEDULE_H
#define SUP_PARTICLES_SCHEDULE_H

#include "particles/emitter.h"

// Births that are evenly spaced in time.
typedef struct sup_run {
    double count;
    double first_index;    // of the first, among all that come from its source
    double start, spacing; // s, from the start of the leg
    uint32_t source;       // of their seeds
} sup_run;

typedef void sup_run_visitor(void *user, const sup_run *run);

// Sets its timing, but for its cycle and what is live. `longest_life` is with all that it spawns.
void sup_schedule_plan(sup_live_emitter *emitter, float longest_life);

// The births that the host has asked for.
sup_run sup_schedule_take_asked(const sup_live_emitter *emitter, sup_birth_tally *tally);

// Visits the births from one time on its clock to another, in which it goes `distance` metres.
void sup_schedule_play(const sup_live_emitter *emitter, sup_birth_tally *tally, double from,
                       double to, float distance, sup_run_visitor *visit, void *user);

// Whether it may still have any to come.
bool sup_schedule_has_more(const sup_live_emitter *emitter);

#endif
