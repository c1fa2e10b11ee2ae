// Makes an emitter from its def.
#ifndef SUP_PARTICLES_BUILD_H
#define SUP_PARTICLES_BUILD_H

#include "particles/emitter.h"

// For one whose pool, `step` and `made_at` are set. It takes all of the def but its nodes, its mesh
// and its events. Release it whether or not that works.
sup_status sup_emitter_build(sup_live_emitter *emitter, const sup_emitter_def *given, sup_isa isa,
                             sup_error *error);

void sup_emitter_release(sup_live_emitter *emitter);

// Checks a zone, and gives it a copy of its points. `name` is what an error calls it.
sup_status sup_zone_adopt(sup_zone *zone, const char *name, sup_pool *pool, sup_error *error);

// Checks and copies an event of the emitter's, but for what it spawns into.
sup_status sup_event_adopt(const sup_live_emitter *emitter, const sup_particle_event *given,
                           uint32_t index, sup_pool *pool, sup_particle_event *event,
                           sup_error *error);

static inline bool owns_row(const sup_behaviour *state, size_t row) {
    return state->own_rows[row / 64] >> row % 64 & 1;
}

#endif
